-- Rows are stored by user, so that a user's history is one short stretch of each table.
create or replace temp table batch_owners as
with word_counts as (
    select post_id, count(*) as words from batch_terms where kind = 'word' group by post_id
)

select
    batch_posts.post_id,
    users.context_id as user_id,
    tagged_posts.shared_tags > 0 as shared,
    (coalesce(word_counts.words, 0) + tagged_posts.shared_tags + 1)::integer as size
from batch_posts
inner join tagged_posts on batch_posts.post_id = tagged_posts.post_id
inner join wanted_contexts as users on users.kind = 'user' and batch_posts.user_name = users.name
left join word_counts on batch_posts.post_id = word_counts.post_id;

insert into post_tags
with documents as materialized (
    select post_id, ' ' || document || ' ' as spaced, replace(replace(document, ' ', ''), '-', '') as joined
    from batch_posts
)

select
    post_id,
    batch_owners.user_id,
    tag_id,
    batch_tags.tag,
    batch_tags.shared,
    case
        -- A short tag is inside too many words.
        when strlen(tag_key) <= 3 then contains(spaced, ' ' || tag_key || ' ')::tinyint
        when contains(spaced, tag_key) then 1
        when contains(joined, tag_key) then 2
        else 0
    end
from batch_tags
inner join batch_owners using (post_id)
inner join wanted_tags using (tag_id)
inner join documents using (post_id)
order by batch_owners.user_id, post_id;

insert into post_contexts
with term_ids as (
    select batch_term_names.kind, batch_term_names.term, wanted_contexts.context_id
    from batch_term_names
    inner join wanted_contexts
        on batch_term_names.kind::varchar = wanted_contexts.kind and batch_term_names.name = wanted_contexts.name
),

tag_context_ids as (
    select wanted_tags.tag_id, wanted_contexts.context_id
    from wanted_tags
    inner join wanted_contexts on wanted_contexts.kind = 'tag' and wanted_tags.tag_key = wanted_contexts.name
),

-- shared is NULL where it follows the post. A user's own context is asked about only by that user.
contexts as (
    select post_id, user_id as context_id, 1 as occurrences, true as shared
    from batch_owners
    union all
    select post_id, context_id, 1, null
    from batch_posts
    inner join wanted_contexts on kind = 'resource' and resource = name
    union all
    select post_id, context_id, 1, null
    from batch_posts
    inner join wanted_contexts on kind = 'host' and host = name
    union all
    select post_id, context_id, occurrences, null
    from batch_terms
    inner join term_ids using (kind, term)
    union all
    select post_id, context_id, 1, shared
    from batch_tags
    inner join tag_context_ids using (tag_id)
)

select
    post_id,
    batch_owners.user_id,
    contexts.context_id,
    contexts.occurrences,
    batch_owners.size,
    coalesce(contexts.shared, batch_owners.shared)
from contexts
inner join batch_owners using (post_id)
order by batch_owners.user_id, post_id;

-- Lists cannot spill to disk, so they are made for a range of users at a time.
with running as (
    select user_id, sum(count(*)) over (order by user_id) // $posts_at_once as part from batch_owners group by user_id
)

select min(user_id), max(user_id) from running group by part order by part;
