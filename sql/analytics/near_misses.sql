with known as (
    select tag_key as name, tag as shown, posts from tag_index where $kind = 'tag'
    union all
    select lower(user_name), user_name, count(*) from post_records where $kind = 'user' group by user_name
    union all
    select host, host, posts from site_frequency where $kind = 'host'
    union all
    select name, name, posts from context_index where $kind = 'word' and kind = 'word'
),

scored as (
    select
        shown,
        posts,
        greatest(
            jaro_winkler_similarity(name, lower($name)),
            if(length($name) >= 3 and contains(name, lower($name)), 0.9, 0),
            if(length(name) >= 2 and list_contains($parts, name), 0.9, 0)
        ) as likeness
    from known
    where posts >= $min_posts
)

-- Between names about equally alike, the common one is more likely meant.
select shown from scored where likeness >= 0.85 order by likeness + ln(posts) / 100 desc, shown limit 3;
