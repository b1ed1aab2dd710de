select content_id from chosen_proposals group by content_id, best_score order by best_score desc, content_id limit $most;
