insert into context_tags
select * from counted_pairs where context_id between $first and $last order by context_id;
