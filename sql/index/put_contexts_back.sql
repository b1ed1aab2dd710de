insert into context_index select * from kept_contexts order by context_id;
drop table kept_contexts;
update tagrec_state set replaced_rows = 0;
