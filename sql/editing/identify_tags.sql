-- Each tag, in the order given, with its identity before merges and whether a post has it.
with written as (
    select unnest($tags::varchar[]) as tag, generate_subscripts($tags::varchar[], 1) as place
)

select tag, tag_key(tag), tag_key(tag) in (select tag_key from tag_index) as in_use from written order by place;
