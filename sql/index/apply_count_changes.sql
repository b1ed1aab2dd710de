-- Adds the changes to the stored counts, and clears the summaries that they touch.
create or replace temp table touched_contexts as
select distinct context_id from count_changes;

-- An edited post is taken out and put back, so most of its changes cancel.
create or replace temp table changed_pairs as
with net_changes as materialized (
    select context_id, tag_id, shared, sum(posts) as posts, sum(occurrences) as occurrences
    from count_changes
    group by context_id, tag_id, shared
    having sum(posts) <> 0 or sum(occurrences) <> 0
),

stored as (
    select * from context_tags semi join net_changes using (context_id, tag_id, shared)
)

select context_id, tag_id, shared, sum(posts) as posts, sum(occurrences) as occurrences
from (select * from stored union all select * from net_changes)
group by context_id, tag_id, shared;

delete from context_tags
using changed_pairs
where
    context_tags.context_id = changed_pairs.context_id
    and context_tags.tag_id = changed_pairs.tag_id
    and context_tags.shared = changed_pairs.shared;

insert into context_tags
select * from changed_pairs where posts > 0 order by context_id;

create or replace temp view shared_pairs as
select context_id, tag_id, posts
from context_tags
where shared and context_id in (select context_id from touched_contexts);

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
