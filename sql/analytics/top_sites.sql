select host, posts from site_frequency where posts > untagged_posts order by posts desc, host limit $limit;
