-- Stages json_posts, in the shape that sql/exporting/json_lines.sql writes. Only an export has the key tagrec.
-- It brings its own hashes, keys and dates, which for other posts are worked out here.
create or replace temp table parsed_posts as
with parsed as (
    select
        * exclude (text),
        strlen(text) as bytes,
        record_problem(text) as overlong,
        json_transform(case when json_valid(text) then text end, '{
            "tagrec":"int", "content_id":"bigint", "type":"text", "user":"text", "url":"text", "title":"text",
            "text":"text", "author":"text", "tags":["text"], "time":"text", "private":"bool", "source":"text",
            "original_id":"text", "match_key":"text", "extra":"json",
            "assignments":[{"tag":"text", "date":"text", "private":"bool", "accepted":"bool"}],
            "bookmark":{"url_hash":"text", "date":"timestamp"},
            "bibtex":{
                "journal":"text", "volume":"text", "chapter":"text", "edition":"text", "month":"text", "day":"text",
                "booktitle":"text", "howPublished":"text", "institution":"text", "organization":"text",
                "publisher":"text", "address":"text", "school":"text", "series":"text", "bibtexKey":"text",
                "type":"text", "description":"text", "annote":"text", "note":"text", "pages":"text", "bKey":"text",
                "number":"text", "crossref":"text", "misc":"text", "simhash0":"text", "simhash1":"text",
                "simhash2":"text", "entrytype":"text", "editor":"text", "year":"text"
            }
        }') as post,
        case when bytes > $max_field_bytes and json_valid(text) then text end as long_text
    from json_posts
)

select
    entry_at($file_id, place) as entry,
    line,
    post,
    post.tagrec is not null as exported,
    case post.type when 'bibtex' then 2 else 1 end as content_type,
    known_time(read_time(nullif(post.time, ''), $date_patterns)) as posted_at,
    case
        when exported then coalesce(post.bookmark.url_hash, post.bibtex.simhash1)
        when content_type = 1 then md5(post.url)
        else publication_hash(post.title, coalesce(nullif(post.author, ''), post.bibtex.editor), post.bibtex.year)
    end as hash,
    coalesce(
        nullif(problem, ''),
        overlong,
        case
            when post.tagrec > $export_version then 'a newer release of tagrec wrote it'
            when post.tags is null then 'it is not a post with a list of tags'
        end,
        field_problem(
            list_max([strlen(field) for field in json_extract_string(
                json_merge_patch(long_text, '{"extra":null, "bibtex":null}'), '$.*'
            ) || json_extract_string(long_text, '$.bibtex.*')]),
            $max_field_bytes
        ),
        tags_problem(post.tags, $max_tags, $max_tag_length)
    ) as reason,
    case when reason is not null then excerpt(record) end as record
from parsed;

insert into rejections select $file_id, line, reason, record from parsed_posts where reason is not null;

insert into entries by name
select
    entry,
    content_type,
    coalesce(nullif(post.user, ''), $owner) as user_name,
    case when exported then post.match_key else match_key_of(content_type, post.url, hash, post.original_id) end
        as match_key,
    posted_at,
    post.private as private,
    post.content_id as wanted_id,
    post.original_id as original_id,
    post.source as source,
    post.extra as extra
from parsed_posts
where reason is null;

-- `tags` decides which tags there are, so that it can be edited. `assignments` adds what is unusual about some.
insert into entry_tags
with given as (
    select entry, posted_at, unnest(post.tags) as tag, generate_subscripts(post.tags, 1) as position
    from parsed_posts
    where reason is null
),

details as (
    select distinct on (entry, tag) *
    from (select entry, unnest(post.assignments, recursive := true) from parsed_posts where reason is null)
    order by all
)

select
    entry,
    position,
    tag,
    case when details.date is null then posted_at else try_cast(details.date as timestamp) end,
    coalesce(details.private, false),
    coalesce(details.accepted, false)
from given
left join details using (entry, tag)
where tag <> '';

insert into entry_bookmarks
select entry, hash, post.url, post.title, post.text, if(exported, post.bookmark.date, posted_at)
from parsed_posts
where reason is null and content_type = 1 and (post.bookmark is not null or post.url is not null);

insert into entry_bibtex by name
with spread as (
    select
        entry as content_id,
        post.url as url,
        post.title as title,
        post.author as author,
        post.text as bibtexAbstract,
        hash,
        unnest(post.bibtex)
    from parsed_posts
    where reason is null and content_type = 2 and post.bibtex is not null
)

select * exclude (hash) replace (hash as simhash1) from spread;

select count(*) from parsed_posts;
