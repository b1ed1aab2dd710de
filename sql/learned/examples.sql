-- Posts as the queries that they would have been, with their shared tags. Text is cut well inside the field limit.
select
    post_id,
    post_texts.user_name as "user",
    left(post_texts.url, 20000) as url,
    left(post_texts.title, 20000) as title,
    left(post_texts.text, 20000) as text,
    left(post_texts.author, 20000) as author,
    left(post_texts.hash, 20000) as resource,
    post_texts.posted_at as time,
    case post_texts.content_type when 1 then 'bookmark' else 'bibtex' end as type,
    post_index.shared_tag_ids as tag_ids
from post_texts
inner join post_index using (post_id)
where post_id in (select unnest($posts::integer[]));
