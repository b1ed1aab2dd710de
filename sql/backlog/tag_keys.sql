select tag_key from tag_index;
