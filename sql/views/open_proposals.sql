create or replace view open_proposals as
with undecided as (
    select proposals.*, coalesce(tag_merges.target, proposals.tag) as merged_tag
    from proposals
    left join tag_merges on tag_key(proposals.tag) = tag_merges.tag_key
    where proposals.status in ('pending', 'skipped')
),

-- A merge can make two of a post's proposals one.
best as (
    select
        content_id,
        tag_key(merged_tag) as tag_key,
        arg_min(merged_tag, rank) as tag,
        arg_min(score, rank) as score,
        min(rank) as rank,
        arg_min(reasons, rank) as reasons,
        bool_or(status = 'skipped') as skipped
    from undecided
    group by content_id, tag_key(merged_tag)
)

select best.content_id, best.tag, best.score, best.rank, best.reasons, best.skipped, best.tag_key
from best
inner join post_index on best.content_id = post_index.content_id
left join tag_index on best.tag_key = tag_index.tag_key
where not coalesce(list_contains(post_index.tag_ids, tag_index.tag_id), false);

comment on view open_proposals is
    'One row for each proposal that awaits a decision, after merges, unless its post has gained the tag since.';
comment on column open_proposals.content_id is 'The post.';
comment on column open_proposals.tag is 'The proposed tag.';
comment on column open_proposals.score is 'Its score.';
comment on column open_proposals.rank is 'Its place in the list that was proposed, from 1.';
comment on column open_proposals.reasons is 'Why, in plain words.';
comment on column open_proposals.skipped is 'The post was put off in a review.';
comment on column open_proposals.tag_key is 'The tag''s identity.';
