create or replace temp table batch_posts as
with changed as materialized (
    select *, resource_of(content_type, url, hash) as resource
    from post_texts
    where content_id in (select content_id from changed_posts)
),

-- A macro works out its argument each time that it names it, so each step is stored.
documents as materialized (
    select * exclude (title, text), concat_ws(' ', url_words(content_type, url, resource), title, text) as document
    from changed
)

select
    post_id,
    content_id,
    user_name,
    posted_at,
    not (private and (select several_users from tagrec_state)) as shared,
    resource,
    case when content_type = 1 then url_host(url) end as host,
    fold_text(document) as document,
    fold_text(author) as author
from documents;

create or replace temp table batch_terms (kind enum('word', 'author'), post_id integer, term integer, occurrences integer);
create or replace temp table batch_term_names (kind enum('word', 'author'), term integer, name varchar);
