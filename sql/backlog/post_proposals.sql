select tag, score, reasons
from open_proposals
where content_id = $content_id and ($min_score::double is null or score >= $min_score)
order by rank;
