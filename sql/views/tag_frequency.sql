create or replace view tag_frequency as
select
    tag,
    posts,
    users,
    posts / (select sum(posts) from tag_index) as probability,
    row_number() over (order by posts desc, tag_key) as rank,
    tag_key,
    tag_id
from tag_index;

comment on view tag_frequency is 'One row for each tag, with how much it is used.';
comment on column tag_frequency.tag is 'The tag in its commonest spelling.';
comment on column tag_frequency.posts is 'The posts that have it.';
comment on column tag_frequency.users is 'The users who use it.';
comment on column tag_frequency.probability is 'The corpus prior P(tag): its share of all assignments.';
comment on column tag_frequency.rank is '1 for the commonest tag. Equally common tags go by name.';
comment on column tag_frequency.tag_key is 'The tag''s identity, as the macro tag_key gives it.';
comment on column tag_frequency.tag_id is 'The tag, as in tag_index.';
