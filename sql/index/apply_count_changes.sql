-- Adds the changes to the stored counts, and clears the summaries that they touch.
create or replace temp table touched_contexts as
select distinct context_id from count_changes;

create or replace temp table pair_counts as
with stored as (
    select * from context_tags where context_id in (select context_id from touched_contexts)
)

select context_id, tag_id, shared as is_shared, sum(posts)::integer as posts, sum(occurrences)::integer as occurrences
from (select * from stored union all select * from count_changes)
group by context_id, tag_id, shared
having sum(posts) > 0;

delete from context_tags
where
    context_id in (select context_id from touched_contexts)
    and (context_id, tag_id) in (select context_id, tag_id from count_changes);

insert into context_tags
select * from pair_counts semi join count_changes using (context_id, tag_id) order by context_id;

insert into wanted_contexts
select context_id, kind, name
from context_index
where context_id in (select context_id from touched_contexts anti join wanted_contexts using (context_id));

insert into wanted_tags
select tag_id, tag_key
from tag_index
where tag_id in (select tag_id from count_changes anti join wanted_tags using (tag_id));

delete from context_index where context_id in (select context_id from touched_contexts);
delete from tag_index where tag_id in (select tag_id from wanted_tags);
update tagrec_state set replaced_rows = replaced_rows + (select count(*) from touched_contexts);
