create or replace temp table changed_posts as
select distinct unnest($content_ids::bigint[]) as content_id;

update tagrec_state set changed_posts = changed_posts + (select count(*) from changed_posts);

create or replace temp table count_changes as
select * from context_tags limit 0;
