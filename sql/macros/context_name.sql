create or replace macro context_name(wanted_kind, written) as
case wanted_kind
    when 'tag' then tag_key(coalesce(
        (select min(tag_merges.target) from tag_merges where tag_merges.tag_key = tag_key(written)), written
    ))
    when 'host' then coalesce(url_host(written), written)
    when 'word' then trim(fold_text(written))
    else written
end;

comment on macro context_name is
    'The name in context_index of a tag in any spelling or merged away, of a URL''s host, or of a word in any case.';
