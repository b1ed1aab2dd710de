create or replace macro user_tags(owner_name) as table
select tag, posts, probability from user_priors where user_name = owner_name order by posts desc, tag;

comment on macro table user_tags is
    'One row for each tag of a user, with its share of their assignments. Columns: tag, posts, probability.';
