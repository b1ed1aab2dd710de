create index if not exists context_index_by_name on context_index (name);
create index if not exists post_index_by_post on post_index (post_id);
