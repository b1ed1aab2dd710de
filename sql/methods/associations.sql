-- The Jaccard coefficient, in shared posts, of each cue tag with each other tag in a list.
with cues as materialized (
    select tag_id, tag_key, shared_posts from tag_index where tag_id in (select unnest($cue_ids::integer[]))
),

namesakes as materialized (
    select context_id, kind, name from context_index where name in (select tag_key from cues)
),

cue_contexts as materialized (
    select namesakes.context_id, cues.tag_id as cue_id, cues.shared_posts
    from namesakes
    inner join cues on namesakes.name = cues.tag_key
    where namesakes.kind = 'tag'
),

pairs as materialized (
    select context_id, tag_id, posts
    from context_tags
    where context_id in (select context_id from cue_contexts) and shared
)

select
    cue_contexts.cue_id,
    tag_id,
    jaccard_index(pairs.posts, cue_contexts.shared_posts, tag_index.shared_posts) as jaccard
from pairs
inner join cue_contexts using (context_id)
inner join tag_index using (tag_id)
where tag_id in (select unnest($tag_ids::integer[])) and tag_id <> cue_contexts.cue_id;
