create or replace macro wordnet_categories(wordnet_folder := '/usr/share/wordnet') as table
select
    category,
    count(*) as tags,
    count(*) / sum(count(*)) over () as tag_share,
    sum(posts)::bigint as assignments,
    sum(posts) / sum(sum(posts)) over () as assignment_share,
    arg_min(tag, (-posts, tag), 5) as examples
from tag_categories(wordnet_folder)
group by category
order by category = 'unclassified', category = 'other', assignments desc, category;

comment on macro table wordnet_categories is
    'One row for each category of tag_categories that has tags, with its five commonest. '
    'Columns: category, tags, tag_share, assignments, assignment_share, examples.';
