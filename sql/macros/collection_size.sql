-- content_type is 1 or 2, so bit_or tells in one pass which types a user, resource or tag occurs in.
create or replace macro collection_size(min_posts := 0) as table
with typed as not materialized (
    select
        post_id,
        if(post_id in (select post_id from post_records where content_type = 2), 2, 1) as content_type,
        resource,
        tag_ids
    from post_index
),

core as materialized (
    select post_id from core_posts(min_posts) where min_posts > 0
),

chosen as not materialized (
    select * from typed where min_posts = 0
    union all
    select * from typed semi join core using (post_id) where min_posts > 0
),

owners as (
    select user_name, content_type from post_records where min_posts = 0
    union all
    select user_name, content_type from post_records semi join core using (post_id) where min_posts > 0
),

all_tag_uses as (
    select tag_id, content_type, count(*) as uses
    from (select content_type, unnest(tag_ids) as tag_id from chosen)
    group by tag_id, content_type
),

tag_uses as (
    select * from all_tag_uses qualify sum(uses) over (partition by tag_id) >= min_posts
),

counted as (
    select 'posts' as thing, content_type as types, 1 as amount from chosen
    union all
    select 'untagged', content_type, 1 from chosen where len(tag_ids) = 0
    union all
    select 'users', bit_or(content_type), 1 from owners group by user_name
    union all
    select 'resources', bit_or(content_type), 1 from chosen where resource is not null group by resource
    union all
    select 'resources', content_type, 1 from chosen where resource is null
    union all
    select 'tags', bit_or(content_type), 1 from tag_uses group by tag_id
    union all
    select 'assignments', content_type, uses from tag_uses
),

totals as (
    select thing, types, sum(amount) as amount from counted group by thing, types
)

select
    scopes.type,
    coalesce(sum(amount) filter (thing = 'posts'), 0)::bigint as posts,
    coalesce(sum(amount) filter (thing = 'users'), 0)::bigint as users,
    coalesce(sum(amount) filter (thing = 'resources'), 0)::bigint as resources,
    coalesce(sum(amount) filter (thing = 'tags'), 0)::bigint as tags,
    coalesce(sum(amount) filter (thing = 'assignments'), 0)::bigint as assignments,
    coalesce(sum(amount) filter (thing = 'untagged'), 0)::bigint as untagged_posts,
    untagged_posts / nullif(posts, 0) as untagged_share
from (values ('bookmark', 1), ('bibtex', 2), ('all', 3)) as scopes (type, mask)
left join totals on totals.types & scopes.mask > 0
group by scopes.type, scopes.mask
order by scopes.mask;

comment on macro table collection_size is
    'One row each for bookmark, bibtex and all: the size of the collection, or with min_posts of its post-core at '
    'that level. A post with no known resource counts as one of its own. '
    'Columns: type, posts, users, resources, tags, assignments, untagged_posts, untagged_share.';
