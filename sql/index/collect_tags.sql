-- Resolves each spelling once: its merge, its identity and its id. New ids follow the order of the keys.
create or replace temp table batch_spellings as
with written as (
    select distinct tag from tas where content_id in (select content_id from changed_posts)
),

merged as (
    select written.tag as written, coalesce(tag_merges.target, trim(written.tag)) as tag
    from written
    left join tag_merges on tag_key(written.tag) = tag_merges.tag_key
)

select written, tag, tag_key(tag) as tag_key from merged;

create or replace temp table wanted_tags as
with keys as (
    select distinct tag_key from batch_spellings where tag_key <> ''
),

known as (
    select tag_id, tag_key from tag_index where tag_key in (select tag_key from keys)
)

select tag_id, tag_key from known
union all
select ((select last_tag_id from tagrec_state) + row_number() over (order by tag_key))::integer, tag_key
from keys
anti join known using (tag_key);

update tagrec_state set last_tag_id = greatest(last_tag_id, (select max(tag_id) from wanted_tags));

create or replace temp table batch_tags as
select
    batch_posts.post_id,
    wanted_tags.tag_id,
    min(batch_spellings.tag) as tag,
    bool_or(batch_posts.shared and not (tas.private and (select several_users from tagrec_state))) as shared
from tas
inner join batch_posts on tas.content_id = batch_posts.content_id
inner join batch_spellings on tas.tag = batch_spellings.written
inner join wanted_tags on batch_spellings.tag_key = wanted_tags.tag_key
group by batch_posts.post_id, wanted_tags.tag_id;

-- Untagged posts are not examples, so they feed no context.
create or replace temp table tagged_posts as
select post_id, count(*) filter (shared) as shared_tags
from batch_tags
group by post_id;
