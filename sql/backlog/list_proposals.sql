with first_ones as materialized (
    select * from chosen_proposals order by best_score desc, content_id, rank limit $limit
)

select content_id, title, url, tag, score, reasons
from first_ones
inner join post_texts using (content_id)
order by best_score desc, content_id, rank;
