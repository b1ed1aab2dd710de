-- Rejects the rows that are sound alone but not beside the others. $tas, $bookmark and $bibtex are file ids.
create or replace temp table dump_posts as
select
    content_id,
    content_type,
    min(line) as line,
    arg_min(user_name, line) as user_name,
    min(nullif(date, timestamp '1815-12-10')) as posted_at,
    tag_count_problem(count(*), $max_tags) as problem
from dump_tas
group by content_id, content_type;

create or replace temp table dump_contents as
with contents as (
    select
        content_id, 1 as content_type, line, date, coalesce(nullif(concat(url_hash, url), ''), description) as resource
    from dump_bookmark
    union all
    select content_id, 2 as content_type, line, null as date, coalesce(simhash1, title) as resource from dump_bibtex
)

select
    contents.* replace (md5(nullif(resource, '')) as resource),
    case content_type when 1 then $bookmark else $bibtex end as file_id,
    case
        when contents.line > min(contents.line) over (partition by content_id, content_type)
            then 'an earlier row has the same content_id'
        else dump_posts.problem
    end as problem
from contents
left join dump_posts using (content_id, content_type);

create or replace temp table clashes as
select $tas as file_id, dump_tas.line, coalesce(problem, 'an earlier row gives this post to another user') as problem
from dump_tas
inner join dump_posts using (content_id, content_type)
where problem is not null or dump_tas.user_name <> dump_posts.user_name
union all
select file_id, line, problem from dump_contents where problem is not null;

insert into rejections
with dump_lines as (
    select $tas as file_id, line, concat_ws(e'\t', *columns(* exclude line)) as record
    from dump_tas where line in (select line from clashes)
    union all
    select $bookmark, line, concat_ws(e'\t', *columns(* exclude line))
    from dump_bookmark where line in (select line from clashes)
    union all
    select $bibtex, line, concat_ws(e'\t', *columns(* exclude line))
    from dump_bibtex where line in (select line from clashes)
)

select file_id, line, problem, excerpt(record) from clashes inner join dump_lines using (file_id, line);

delete from dump_tas where line in (select line from clashes where file_id = $tas);
delete from dump_posts where problem is not null;
delete from dump_contents where problem is not null;
