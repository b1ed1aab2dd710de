insert into context_tags select * from pair_counts order by context_id;
