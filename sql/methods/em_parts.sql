-- Ranges of tag ids with about equally many links. A link is an assignment and a word of its post.
with sizes as (
    select tag_id, sum(posts) as links
    from context_tags
    where shared and context_id in (select context_id from context_index where kind = 'word')
    group by tag_id
),

running as (
    select tag_id, links, (sum(links) over (order by tag_id) - 1) // $links_per_part as part from sizes
)

select min(tag_id), max(tag_id) from running group by part order by part;
