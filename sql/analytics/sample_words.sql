-- Words that are often also a tag of their post say most about what the collection holds.
select name from context_index where kind = 'word' order by namesake_posts desc, posts desc, name limit $limit;
