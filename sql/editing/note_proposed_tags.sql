-- Each proposed tag with its identity after merges. One that is not in use is a word of a title.
create or replace temp table proposed_tags as
with merged as (
    select spellings.tag, tag_key(coalesce(tag_merges.target, spellings.tag)) as tag_key
    from (select distinct tag from proposals) as spellings
    left join tag_merges on tag_key(spellings.tag) = tag_merges.tag_key
)

select tag, tag_key, tag_key in (select tag_key from tag_index) as was_in_use from merged;

select tag, tag_key from proposed_tags;
