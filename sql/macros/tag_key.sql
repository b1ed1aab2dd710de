-- A separator counts only where it cannot be joining words: in c--, or in a tag made of nothing else.
create or replace macro tag_key(tag) as
case
    when ends_with(tag, '--') or trim(tag, '_- ') = '' then trim(fold_text(tag))
    else regexp_replace(fold_text(tag), '[\s_-]+', '', 'g')
end;

comment on macro tag_key is
    'A tag''s identity: semantic_web, semantic-web and SemanticWeb share one, while c, c++ and c# do not.';
