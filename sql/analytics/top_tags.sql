select tag, posts, users, probability from tag_frequency order by rank limit $limit;
