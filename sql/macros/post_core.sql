create or replace macro post_core(min_posts) as table
with candidates as materialized (
    select * from assignments where post_id in (select post_id from core_posts(min_posts))
)

select * from candidates where tag_id in (select tag_id from candidates group by tag_id having count(*) >= min_posts);

comment on macro table post_core is
    'One row for each assignment in the post-core at level min_posts. The challenge''s task 2 uses level 2. '
    'Columns: those of assignments.';
