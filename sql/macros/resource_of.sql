create or replace macro resource_of(content_type, url, hash) as
case when content_type = 1 then coalesce(normal_url(url), nullif(hash, '')) else nullif(hash, '') end;

comment on macro resource_of is
    'What a post is about: a bookmark''s normalised URL or else its url_hash, or a publication''s simhash1.';
