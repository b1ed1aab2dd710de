-- In a database of its own, so that post_texts says what a test post's text is.
with given as (
    select content_id, list(tag order by rowid) as tags from tas group by content_id
)

select
    post_records.original_id::bigint,
    post_texts.content_type,
    post_texts.user_name,
    post_texts.url,
    post_texts.title,
    post_texts.text,
    post_texts.author,
    post_texts.hash,
    post_texts.posted_at,
    case when given.tags = ['null'] then [] else given.tags end as tags
from post_texts
inner join post_records using (content_id)
inner join new_posts using (content_id)
inner join given using (content_id)
order by new_posts.entry;
