-- Rows are stored by word, so that a lookup reads a short stretch of the table.
insert into em_translations select * from fitted_translations order by context_id, tag_id;
drop table fitted_translations;

insert into em_iterations
select unnest(range(1, len($log_likelihoods::double[]) + 1)), unnest($log_likelihoods::double[]);
