select coalesce(max(len(tag_ids)), 0) from post_index;
