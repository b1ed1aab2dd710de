create or replace view user_priors as
with shares as (
    select name, tag_id, posts, posts / sum(posts) over (partition by name) as probability
    from context_counts
    where kind = 'user'
)

select
    shares.name as user_name,
    tag_index.tag,
    shares.posts,
    shares.probability
from shares
inner join tag_index on shares.tag_id = tag_index.tag_id;

comment on view user_priors is 'One row for each user and each tag they have used.';
comment on column user_priors.user_name is 'The user.';
comment on column user_priors.tag is 'The tag in its commonest spelling.';
comment on column user_priors.posts is 'The user''s posts that have it.';
comment on column user_priors.probability is 'The user prior P(tag | user): its share of the user''s assignments.';
