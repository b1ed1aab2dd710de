select
    tag_id,
    shared_posts::float as posts,
    shared_users::float as users,
    shared_in_text::float as in_text,
    coalesce(epoch(shared_last_at), 'nan') as last_used
from tag_index;
