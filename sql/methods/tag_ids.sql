select tag_key, tag_id from tag_index where tag_key in (select unnest($tag_keys::varchar[]));
