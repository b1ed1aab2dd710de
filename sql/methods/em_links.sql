-- The order is total, so that every sum over these rows is repeatable.
with numbered as (
    select post_id, tag_id, (row_number() over (order by tag_id, post_id) - 1)::integer as assignment
    from post_tags
    where shared and tag_id between $first and $last
)

select numbered.tag_id, post_contexts.context_id, numbered.assignment, post_contexts.occurrences
from numbered
inner join post_contexts using (post_id)
where post_contexts.context_id in (select context_id from context_index where kind = 'word')
order by numbered.tag_id, post_contexts.context_id, numbered.assignment;
