-- The shape that sql/reading/json_posts.sql reads. A patch leaves out each key that it sets to NULL.
select
    json_merge_patch(
        '{}',
        json_object(
            'tagrec', $export_version,
            'content_id', content_id,
            'type', type,
            'user', user_name,
            'url', url,
            'title', title,
            'text', text,
            'author', bibtex.author,
            'tags', tags,
            'time', replace(posted_at::varchar, ' ', 'T'),
            'private', private,
            'assignments', nullif(
                [
                    struct_update(one, date := coalesce(one.date::varchar, 'unknown'))
                    for one in assignments
                    if one.private or one.accepted or one.date is distinct from posted_at
                ],
                []
            ),
            'source', source,
            'original_id', original_id,
            'match_key', match_key,
            'bookmark', case
                when bookmark is not null then json_object('url_hash', bookmark.url_hash, 'date', bookmark.date)
            end,
            'bibtex', case
                when bibtex is not null then json_merge_patch(
                    to_json(bibtex),
                    '{"content_id":null, "url":null, "title":null, "author":null, "bibtexAbstract":null}'
                )
            end,
            'extra', extra
        )
    )
from export_posts
order by post_id;
