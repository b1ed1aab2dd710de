create or replace temp table kept_contexts as
select * from context_index;

drop index context_index_by_name;
delete from context_index;
insert into context_index select * from kept_contexts order by context_id;
drop table kept_contexts;
update tagrec_state set replaced_rows = 0;
