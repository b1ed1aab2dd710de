-- Fills tag_index for the wanted tags from the visible posts. Equally common spellings go by name.
insert into tag_index
with uses as (
    select
        post_tags.tag_id,
        post_tags.tag,
        post_tags.user_id,
        count(*) as posts,
        count(*) filter (post_tags.shared) as shared_posts,
        count(*) filter (post_tags.shared and post_tags.in_text > 0) as shared_in_text,
        max(visible_posts.posted_at) filter (post_tags.shared) as shared_last_at
    from post_tags
    inner join visible_posts using (post_id)
    where post_tags.tag_id in (select tag_id from wanted_tags)
    group by post_tags.tag_id, post_tags.tag, post_tags.user_id
),

spellings as (
    select tag_id, tag, sum(posts) as posts, sum(shared_posts) as shared_posts from uses group by tag_id, tag
),

commonest as (
    select
        tag_id,
        min((-posts, tag))[2] as tag,
        (min((-shared_posts, tag)) filter (shared_posts > 0))[2] as shared_tag
    from spellings
    group by tag_id
),

totals as (
    select
        tag_id,
        sum(posts) as posts,
        count(distinct user_id) as users,
        sum(shared_posts) as shared_posts,
        count(distinct user_id) filter (shared_posts > 0) as shared_users,
        sum(shared_in_text) as shared_in_text,
        max(shared_last_at) as shared_last_at
    from uses
    group by tag_id
)

select
    tag_id, tag_key, tag, posts, users,
    shared_tag, shared_posts, shared_users, shared_in_text, shared_last_at
from totals
inner join commonest using (tag_id)
inner join wanted_tags using (tag_id)
order by tag_id;

-- Equally frequent tags rank by name, which ids stop following once posts are added.
create or replace temp table tag_order as
select tag_id, tag_key, row_number() over (order by tag_key) as place from tag_index;
