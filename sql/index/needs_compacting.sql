-- DuckDB does not reclaim deleted rows of an indexed table. Replaced rows are those of common contexts, and long.
select replaced_rows > 500 + (select count(*) from context_index) / 25 from tagrec_state;
