-- A context that first appears after the cut still needs its id, for the user's own earlier posts.
insert into temp.context_index
select context_id, kind, name, 0, 0, 0, 0, [], [] from wanted_contexts anti join temp.context_index using (context_id);

drop table temp.post_contexts;
drop table temp.post_tags;
