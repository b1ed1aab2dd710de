create or replace temp view shared_pairs as
select context_id, tag_id, posts from counted_pairs where is_shared;
