-- Gives every context of the batch its id: the one it has, or a new one.
create or replace temp table wanted_contexts as
with tagged as (
    select user_name, resource, host from batch_posts where post_id in (select post_id from tagged_posts)
),

named as materialized (
    select distinct 'user' as kind, user_name as name from tagged
    union all
    select distinct 'resource', resource from tagged where resource is not null
    union all
    select distinct 'host', host from tagged where host is not null
    union all
    select 'tag', tag_key from wanted_tags
    union all
    select kind::varchar, name from batch_term_names
),

namesakes as materialized (
    select context_id, kind, name from context_index where name in (select name from named)
)

select context_id, kind, name from namesakes semi join named using (kind, name)
union all
select ((select last_context_id from tagrec_state) + row_number() over (order by kind, name))::integer, kind, name
from named
anti join namesakes using (kind, name);

update tagrec_state set last_context_id = greatest(last_context_id, (select max(context_id) from wanted_contexts));
