create or replace macro match_key_of(content_type, url, hash, citation_key) as
case
    when content_type = 1 then coalesce(nullif(trim(url), ''), nullif(hash, ''))
    else nullif(concat_ws(' ', citation_key, hash), '')
end;

comment on macro match_key_of is
    'What identifies a post among its owner''s: a bookmark''s URL or else its hash, or an entry''s key and hash.';
