delete from never_suggest where tag_key(pattern) in (select unnest($tag_keys::varchar[])) returning tag_key(pattern);
