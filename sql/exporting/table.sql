select
    content_id::varchar as content_id,
    type,
    user_name as "user",
    url,
    title,
    text,
    -- A list that commas would garble is written as JSON.
    case
        when regexp_matches(array_to_string(tags, ''), '^\s*\[|,') then to_json(tags)::varchar
        else array_to_string(tags, ',')
    end as tags,
    replace(posted_at::varchar, ' ', 'T') as time,
    private::varchar as private,
    coalesce(nullif(bookmark.url_hash, md5(url)), bibtex.simhash1) as resource,
    bibtex.author,
    bibtex.year
from export_posts
order by post_id;
