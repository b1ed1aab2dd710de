-- Posts are reviewed by their best proposal, so the surest come first.
create or replace temp table chosen_proposals as
select *, max(score) over (partition by content_id) as best_score
from open_proposals
where
    skipped = $skipped
    and ($min_score::double is null or score >= $min_score)
    and ($user::varchar is null or content_id in (select content_id from post_records where user_name = $user));
