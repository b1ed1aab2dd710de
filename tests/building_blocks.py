"""Real databases from a few lines of posts."""

import tagrec_db
from tagrec_db import fitting


def post(user, tags, title=None, url=None, text=None, resource=None, time=None, private=False):
    """A bookmark. `tags` is a list, or one string of tags separated by spaces."""
    tags = tags.split() if isinstance(tags, str) else list(tags)
    return {
        "user": user,
        "tags": tags,
        "title": title,
        "url": url,
        "text": text,
        "resource": resource,
        "time": time,
        "private": private,
    }


def collection_of(path, posts):
    """A collection of these bookmarks, with content ids from 1, written straight into the raw tables."""
    collection = tagrec_db.open(path)
    columns = {key: [one[key] for one in posts] for key in post("", "")}
    with collection.database.writing(create=True) as session:
        session.connection.execute(
            """
            create temp table given as
            select
                unnest(range(1, len($user::varchar[]) + 1)) as id, unnest($user::varchar[]) as user_name,
                unnest($tags::varchar[][]) as tags, unnest($title::varchar[]) as title, unnest($url::varchar[]) as url,
                unnest($text::varchar[]) as text, unnest($resource::varchar[]) as resource,
                unnest($time::timestamp[]) as time, unnest($private::boolean[]) as private
            """,
            columns,
        )
        session.connection.execute(
            """
            insert into bookmark by position
            select id, coalesce(resource, md5(url)), url, title, text, time from given;
            insert into tas ("user", tag, content_id, content_type, date)
            select user_name, unnest(tags), id, 1, time from given;
            insert into post_records (content_id, content_type, post_id, source, user_name, posted_at, private)
            select id, 1, id, 'test', user_name, time, private from given;
            """
        )
        fitting.rebuild_and_fit(collection.database)
    return collection


def rows(collection, query, *values):
    with collection.database.reading() as session:
        return session.connection.execute(query, list(values)).fetchall()
