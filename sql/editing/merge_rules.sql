select tag_key, target, tag_key(target) from tag_merges order by target, tag_key;
