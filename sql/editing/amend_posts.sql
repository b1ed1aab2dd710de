-- What is not given stays as it is, and a private post stays private.
update post_records
set posted_at = coalesce(given_posts.posted_at, post_records.posted_at), private = post_records.private or $private
from given_posts
where post_records.content_id = given_posts.content_id;

update tas
set date = given_posts.posted_at
from given_posts
where tas.content_id = given_posts.content_id and given_posts.posted_at is not null;

update bookmark
set
    description = coalesce(given_posts.title, bookmark.description),
    extended = coalesce(given_posts.text, bookmark.extended),
    date = coalesce(given_posts.posted_at, bookmark.date)
from given_posts
where bookmark.content_id = given_posts.content_id;

-- A publication is found by a rough title and one surname, which must not replace the full ones.
update bibtex
set
    url = coalesce(given_posts.url, bibtex.url),
    title = coalesce(bibtex.title, given_posts.title),
    bibtexAbstract = coalesce(given_posts.text, bibtex.bibtexAbstract),
    author = coalesce(bibtex.author, given_posts.author)
from given_posts
where bibtex.content_id = given_posts.content_id;
