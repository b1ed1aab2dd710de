-- Text is cut at spaces here, so that Python need split each distinct piece only once.
create or replace temp view post_pieces as
with tagged as not materialized (
    select post_id, document, author from batch_posts where post_id in (select post_id from tagged_posts)
)

select 'word' as kind, post_id, unnest(string_split(document, ' ')) as piece from tagged where document <> ''
union all
select 'author', post_id, author from tagged where author <> '';

create or replace temp table batch_pieces as
select (row_number() over () - 1)::integer as place, piece
from (select distinct piece from post_pieces where kind = $kind);

create or replace temp table piece_terms (piece varchar, term integer);

select count(*) from batch_pieces;
