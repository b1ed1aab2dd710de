select count(distinct content_id), count(*) from new_tags;
