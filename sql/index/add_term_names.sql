insert into batch_term_names select $kind, term, name from names;
