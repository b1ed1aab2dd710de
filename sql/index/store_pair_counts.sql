insert into context_tags select * from pair_counts;
