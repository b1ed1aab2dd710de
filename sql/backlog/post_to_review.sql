select content_id, user_name as "user", title, url, author, text, posted_at as "time", tags
from posts
where content_id = $content_id;
