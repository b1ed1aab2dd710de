select tag_id, tag_key from tag_index;
