delete from em_translations;
delete from em_iterations;
create or replace temp table fitted_translations as select * from em_translations;

select last_context_id + 1, (select count(*) from tag_index where shared_posts > 0) from tagrec_state;
