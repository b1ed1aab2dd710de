-- A fingerprint of all that the derived tables are made from, and the number of rows that belong to no whole post.
-- It is compared within one transaction and never stored, so hash() may change between releases.
with contents as (
    select content_id, 1 as content_type from bookmark
    union all
    select content_id, 2 as content_type from bibtex
)

select
    [
        (select sum(hash(tas)) from tas),
        (select sum(hash(bookmark)) from bookmark),
        (select sum(hash(bibtex)) from bibtex),
        (select sum(hash(post_records)) from post_records),
        (select sum(hash(tag_merges)) from tag_merges),
        (select sum(hash(stop_words)) from stop_words)
    ] as fingerprint,
    (
        select count(*)
        from tas
        anti join post_records on tas.content_id = post_records.content_id and tas."user" = post_records.user_name
    )
    + (select count(*) from contents anti join post_records using (content_id, content_type))
    + (select count(*) from post_records anti join contents using (content_id, content_type))
    + (select count(*) - count(distinct content_id) from contents)
    + (select 2 * count(*) - count(distinct content_id) - count(distinct post_id) from post_records) as loose_rows;
