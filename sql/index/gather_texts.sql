create or replace temp table batch_texts as
with texts as (
    select post_id, case when $kind = 'word' then document else author end as text from batch_posts
)

select post_id, text
from texts
where text <> '' and post_id in (select post_id from tagged_posts);

select count(*) from batch_texts;
