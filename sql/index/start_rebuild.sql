update tagrec_state
set
    last_tag_id = -1,
    last_context_id = -1,
    replaced_rows = 0,
    several_users = (select coalesce(min(user_name) <> max(user_name), false) from post_records);

create or replace temp table changed_posts as
select content_id from post_records;
