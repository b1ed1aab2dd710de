-- Temporary tables hide the stored ones of the same name, so the index's own statements count the fold.
create temp table fold_index as
select post_id, user_id, posted_at from post_index semi join fold_posts using (post_id);

create temp view visible_posts as
select * from fold_index;

create temp table wanted_tags as
select tag_id, tag_key from tag_index;

create temp table wanted_contexts as
with in_examples as (
    select context_id from post_contexts where post_id in (select unnest($examples::integer[]))
)

select context_id, kind, name
from context_index
where kind = 'tag' or (kind <> 'user' and context_id in (select context_id from in_examples));

create temp table fold_contexts as
select * from post_contexts semi join fold_index using (post_id) semi join wanted_contexts using (context_id);

create temp table fold_tags as
select * from post_tags semi join fold_index using (post_id);

alter table fold_contexts rename to post_contexts;
alter table fold_tags rename to post_tags;
create temp view visible_tags as select * from post_tags;
create temp table tag_index as select * from tagrec.tag_index limit 0;
create temp table context_index as select * from tagrec.context_index limit 0;
