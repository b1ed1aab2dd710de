-- Puts queries into the terms that the index uses, with the same macros.
with asked as (
    select
        unnest($content_types::integer[]) as content_type,
        unnest($urls::varchar[]) as url,
        unnest($resources::varchar[]) as hash,
        unnest($titles::varchar[]) as title,
        unnest($texts::varchar[]) as text,
        unnest($authors::varchar[]) as author
),

located as (
    select *, resource_of(content_type, url, hash) as resource from asked
)

select
    resource,
    case when content_type = 1 then url_host(url) end as host,
    list_transform(
        [url_words(content_type, url, resource), title, text, author],
        lambda field: coalesce(fold_text(field), '')
    ) as fields
from located;
