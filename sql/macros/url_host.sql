create or replace macro url_host(url) as
regexp_extract_all(
    lower(url),
    '^\s*(?:(?:https?|ftp)://(?:[^/?#@]*@)?)?(?:www\.)?(\[[^\]]+\]|[^/?#:\s]*[^/?#:\s.])\.?(?::\d+)?(?:[/?#]|\s*$)',
    1
)[1];

comment on macro url_host is 'The host of a web address, in lower case and without www. NULL if it has none.';
