-- Ranges of context ids that are about equally dear to count. Small parts need little memory, but each one reads
-- all posts again, so their size grows with the square root of the whole.
with sizes as (
    select context_id // 256 as block, count(*) + 1000 as cost from post_contexts group by block
),

running as (
    select block, floor(sum(cost) over (order by block) / greatest(1.5e6, 400 * sqrt(sum(cost) over ()))) as part
    from sizes
)

select min(block) * 256, max(block) * 256 + 255 from running group by part order by part;
