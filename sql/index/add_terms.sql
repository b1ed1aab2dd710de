insert into batch_term_names select $kind, term, name from names;

insert into batch_terms
select $kind, post_id, term, count(*)
from post_pieces
inner join piece_terms using (piece)
where kind = $kind
group by post_id, term;
