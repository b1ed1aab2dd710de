-- One part of the export: posts by post_id, each with its tags after merges.
create or replace temp table export_posts as
with chosen as (
    select *
    from post_records
    where
        post_id between $first and $last
        and ($user::varchar is null or user_name = $user)
        and content_type in (select unnest($content_types))
        and ($with_private_posts or not private)
),

renamed as (
    select
        tas.* replace (coalesce(tag_merges.target, tas.tag) as tag),
        tas.rowid as position,
        bool_or(tag_merges.target is not null) over (partition by content_id) as was_merged
    from tas
    semi join chosen using (content_id)
    left join tag_merges on tag_key(tas.tag) = tag_merges.tag_key
    where $with_private_tags or not tas.private
),

single as (
    select
        content_id,
        min(position) as place,
        arg_min({'tag': tag, 'date': date, 'private': private, 'accepted': accepted}, position) as assignment
    from renamed
    group by content_id, case when was_merged then tag_key(tag) else tag end
),

tag_lists as (
    select content_id, list(assignment order by place) as assignments from single group by content_id
)

select
    chosen.*,
    if(content_type = 1, 'bookmark', 'bibtex') as type,
    coalesce(assignments, []) as assignments,
    coalesce([one.tag for one in assignments], []) as tags,
    coalesce(bookmark.url, bibtex.url) as url,
    coalesce(bookmark.description, bibtex.title) as title,
    coalesce(bookmark.extended, bibtex.bibtexAbstract) as text,
    case when bookmark.content_id is not null then bookmark end as bookmark,
    case when bibtex.content_id is not null then bibtex end as bibtex
from chosen
left join tag_lists on chosen.content_id = tag_lists.content_id
left join bookmark on chosen.content_id = bookmark.content_id
left join bibtex on chosen.content_id = bibtex.content_id
where not $needs_url or coalesce(bookmark.url, bibtex.url) <> '';

select count(*) from export_posts;
