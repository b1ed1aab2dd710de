select tag
from post_tags
where
    user_id = (select context_id from context_index where name = $user and kind = 'user')
    and starts_with(fold_text(tag), fold_text($start::varchar))
group by tag
order by count(*) desc, tag;
