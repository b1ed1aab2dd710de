-- A seeded sample of the held-out posts that have enough tags, each with its tags in a seeded order.
with sampled as (
    select post_id, place
    from split_posts
    inner join post_index using (post_id)
    where held_out and len(tag_ids) >= $least_tags
    order by md5_number(concat($seed::integer, ' sample ', split_posts.content_id))
    limit $sample
),

tag_lists as (
    select
        post_id,
        list((tag_key, post_tags.tag) order by md5_number(concat($seed::integer, ' ', post_id, ' ', tag_key))) as tags
    from post_tags
    semi join sampled using (post_id)
    inner join tag_index using (tag_id)
    group by post_id
)

select content_id, place, tags, content_type, user_name, url, title, left(text, $longest_text), author, hash, posted_at
from sampled
inner join tag_lists using (post_id)
inner join post_texts using (post_id)
order by place;
