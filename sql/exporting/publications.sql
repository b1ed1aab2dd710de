select content_id, bibtex, tags, posted_at, extra -> 'fields' as fields
from export_posts
order by post_id;
