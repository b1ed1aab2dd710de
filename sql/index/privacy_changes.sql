-- Notes whether there are several users now, and answers whether that changes what is shared.
create or replace temp table user_change as
select
    coalesce(min(user_name) <> max(user_name), false) as several_users,
    coalesce(min(user_name) <> max(user_name), false) <> (select several_users from tagrec_state) as changed
from post_records;

update tagrec_state set several_users = (select several_users from user_change);

select
    changed
    and (exists (select 1 from post_records where private and changed) or exists (select 1 from tas where private and changed))
from user_change;
