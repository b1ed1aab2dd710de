select post_class(unnest($tag_counts::integer[]));
