create or replace temp view shared_pairs as
select context_id, tag_id, posts from context_tags where shared;
