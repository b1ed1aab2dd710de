-- The shared assignments, and the tags that they hold.
select coalesce(sum(shared_posts), 0)::bigint, count(*) filter (shared_posts > 0) from tag_index;
