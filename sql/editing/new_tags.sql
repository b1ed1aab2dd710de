select content_id, list(tag order by place) from new_tags group by content_id order by content_id;
