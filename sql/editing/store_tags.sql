-- Stores the offered tags that their posts lack, and answers with a post that then has too many.
create or replace temp table new_tags as
with written as (
    select content_id, tag, place, false as is_held from offered_tags
    union all
    select content_id, tag, null, true from tas where content_id in (select content_id from offered_tags)
)

select content_id, arg_min(tag, place) as tag, min(place) as place
from written
left join tag_merges on tag_key(written.tag) = tag_merges.tag_key
group by content_id, tag_key(coalesce(tag_merges.target, written.tag))
having not bool_or(is_held);

-- A tag that its user keeps private stays so on one more post.
insert into tas ("user", tag, content_id, content_type, date, private, accepted)
select
    post_records.user_name,
    new_tags.tag,
    content_id,
    post_records.content_type,
    post_records.posted_at,
    (post_records.user_name, tag_key(new_tags.tag)) in (select "user", tag_key(tag) from tas where private),
    true
from new_tags
inner join post_records using (content_id)
order by content_id, new_tags.place;

select content_id, count(*)
from tas
where content_id in (select content_id from new_tags)
group by content_id
having count(*) > $most_tags
order by content_id
limit 1;
