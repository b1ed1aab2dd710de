create or replace temp table new_posts as
with given as (
    select
        generate_subscripts($users::varchar[], 1) as place,
        unnest($users::varchar[]) as user_name,
        unnest($content_types::integer[]) as content_type,
        unnest($urls::varchar[]) as url,
        unnest($resources::varchar[]) as hash,
        unnest($titles::varchar[]) as title,
        unnest($texts::varchar[]) as text,
        unnest($authors::varchar[]) as author,
        unnest($times::timestamp[]) as posted_at,
        unnest($tags::varchar[][]) as tags
),

highest as (
    select greatest(max(content_id), $first_id - 1) as content_id, coalesce(max(post_id), 0) as post_id
    from post_records
)

select given.*, highest.content_id + place as content_id, highest.post_id + place as post_id
from given
cross join highest;

insert into post_records (content_id, content_type, post_id, source, user_name, posted_at, private, match_key)
select content_id, content_type, post_id, $source, user_name, posted_at, $private, coalesce(trim(url), hash)
from new_posts;

insert into bookmark (content_id, url_hash, url, description, extended, date)
select content_id, coalesce(hash, md5(url)), url, title, text, posted_at from new_posts where content_type = 1;

insert into bibtex (content_id, url, simhash1, entrytype, title, bibtexAbstract, author)
select content_id, url, hash, 'misc', title, text, author from new_posts where content_type = 2;

insert into tas ("user", tag, content_id, content_type, date, accepted)
select user_name, unnest(tags), content_id, content_type, posted_at, true from new_posts;

select content_id from new_posts order by place;
