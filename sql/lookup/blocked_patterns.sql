-- Tags that were merged into another are never suggested either.
select tag_key(pattern), true as has_wildcards from never_suggest
union all
select tag_key, false from tag_merges where tag_key <> tag_key(target);
