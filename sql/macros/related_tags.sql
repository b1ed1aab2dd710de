create or replace macro related_tags(tag_name) as table
select related_tag as tag, posts, jaccard, probability
from tag_cooccurrence
where tag_cooccurrence.tag_key = tag_key(tag_name)
order by posts desc, related_tag;

comment on macro table related_tags is
    'One row for each tag that shares a post with this one, under both of the 2008 paper''s measures. probability is '
    'P(tag | this one). Columns: tag, posts, jaccard, probability.';
