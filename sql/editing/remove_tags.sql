-- Takes tags off posts in all their spellings, with the tags that were merged into them.
delete from tas
where
    content_id in (select unnest($content_ids::bigint[]))
    and (
        tag_key(tag) in (select unnest($tag_keys::varchar[]))
        or tag_key(tag) in (select tag_key from tag_merges where tag_key(target) in (select unnest($tag_keys::varchar[])))
    )
returning content_id;
