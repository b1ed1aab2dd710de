delete from scratch.tas
where tag in (
    select written.tag
    from (select distinct tag from scratch.tas) as written
    left join tag_merges on tag_key(written.tag) = tag_merges.tag_key
    where tag_key(coalesce(tag_merges.target, written.tag)) not in (
        select tag_key from tag_index semi join core_assignments using (tag_id)
    )
);

drop table core_assignments;
