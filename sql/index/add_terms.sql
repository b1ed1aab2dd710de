insert into batch_terms select $kind, post_id, term, occurrences from terms;
