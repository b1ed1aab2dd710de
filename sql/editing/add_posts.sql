insert into post_records (content_id, content_type, post_id, source, user_name, posted_at, private, match_key)
select
    content_id,
    content_type,
    $post_id + row_number() over (order by content_id) - 1,
    $source,
    user_name,
    posted_at,
    $private,
    match_key_of(content_type, url, hash, null)
from given_posts;

insert into bookmark (content_id, url_hash, url, description, extended, date)
select content_id, hash, url, title, text, posted_at from given_posts where content_type = 1;

insert into bibtex (content_id, url, simhash1, entrytype, title, bibtexAbstract, author)
select content_id, url, hash, 'misc', title, text, author from given_posts where content_type = 2;
