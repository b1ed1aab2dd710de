create or replace macro url_words(content_type, url, resource) as
case
    when content_type = 1 and url <> ''
        then regexp_replace(coalesce(try(url_decode(resource)), resource), '\.(?:s?html?|php|aspx?)\b', '')
end;

comment on macro url_words is 'What a bookmark''s URL adds to its document: all but the scheme and an ending like .html.';
