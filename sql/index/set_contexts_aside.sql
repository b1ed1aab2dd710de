create or replace temp table kept_contexts as
select * from context_index;
