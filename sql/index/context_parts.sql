-- Ranges of context ids with about equally many rows in post_contexts.
with sizes as (
    select context_id // 256 as block, count(*) as row_count from post_contexts group by block
),

running as (
    select block, (sum(row_count) over (order by block) - 1) // $rows_per_part as part from sizes
)

select min(block) * 256, max(block) * 256 + 255 from running group by part order by part;
