insert into count_changes
select context_id, tag_id, is_shared, $sign * posts, $sign * occurrences from counted_pairs;
