create or replace macro url_words(content_type, url, resource) as
case when content_type = 1 and url <> '' then coalesce(try(url_decode(resource)), resource) end;

comment on macro url_words is 'The part of a post''s document that comes from its URL. Only bookmarks have one.';
