create or replace view spelling_duplicates as
with tags as materialized (
    select
        tag_id,
        tag,
        tag_key,
        posts,
        -- Marks tell words apart in many scripts, + and # tell languages apart, and a leading dot is part of .net.
        regexp_replace(
            case when regexp_matches(tag_key, '^[\p{Latin}\pN\pP]+$') then strip_accents(tag_key) else tag_key end,
            '^["''(,]+|(.)[.,;:!?"''()/]+', '\1', 'g'
        ) as bare
    from tag_index
),

spellings as (
    select tag_id, tag, count(*) as posts from post_tags group by tag_id, tag
),

-- Two words one edit apart are equal once each has lost at most one letter, so no tag meets all the others.
shortened as not materialized (
    select tag_id, tag_key, posts, place, tag_key[:place] || tag_key[place + 2:] as remainder
    from (
        select *, unnest(range(1, length(tag_key) + 1)) as place from tags where regexp_matches(tag_key, '^\pL{6,30}$')
    )
),

alike as (
    select tags.tag_id as one, commonest.tag_id as other, 'punctuation or accent' as reason
    from tags
    inner join (
        select bare, arg_min(tag_id, (-posts, length(tag_key), tag_key)) as tag_id
        from tags
        group by bare
        having count(*) > 1
    ) as commonest using (bare)
    where tags.tag_id <> commonest.tag_id and regexp_matches(bare, '\pL')
    union all
    select plurals.tag_id, singulars.tag_id, 'plural'
    from tags as singulars
    inner join tags as plurals on plural_of(singulars.tag_key) = plurals.tag_key
    union all
    -- Short words one letter apart are mostly different words (content, context), and so are other endings.
    select rare.tag_id, common.tag_id, 'one letter'
    from (select * from shortened where posts <= 3 or length(tag_key) >= 10) as rare
    inner join (select * from shortened where posts >= 10) as common using (remainder)
    where
        damerau_levenshtein(rare.tag_key, common.tag_key) = 1
        and (rare.tag_key[1], rare.tag_key[-1]) = (common.tag_key[1], common.tag_key[-1])
        and (length(rare.tag_key) >= 9 or rare.place <> common.place)
),

-- The rarer tag goes into the commoner, and into one only.
directed as (
    select rarer.tag, rarer.posts, commoner.tag as target, commoner.posts as target_posts, pairs.reason
    from (select one, other, reason from alike union all select other, one, reason from alike) as pairs
    inner join tags as rarer on pairs.one = rarer.tag_id
    inner join tags as commoner on pairs.other = commoner.tag_id
    where
        (-commoner.posts, length(commoner.tag_key), commoner.tag_key)
        < (-rarer.posts, length(rarer.tag_key), rarer.tag_key)
    qualify row_number() over (partition by rarer.tag_id order by commoner.posts desc, commoner.tag, pairs.reason) = 1
)

select * from directed
union all
select spellings.tag, spellings.posts, tag_index.tag, usual.posts, 'case or separator'
from spellings
inner join tag_index using (tag_id)
inner join spellings as usual on tag_index.tag_id = usual.tag_id and tag_index.tag = usual.tag
where spellings.tag <> tag_index.tag;

comment on view spelling_duplicates is
    'One row for each tag or spelling that looks like another way to write a commoner one.';
comment on column spelling_duplicates.tag is 'The rarer one.';
comment on column spelling_duplicates.posts is 'The posts that have it.';
comment on column spelling_duplicates.target is 'The commoner one, to merge it into.';
comment on column spelling_duplicates.target_posts is 'The posts that have that.';
comment on column spelling_duplicates.reason is
    'plural, punctuation or accent, one letter, or case or separator. The last kind already counts as one tag.';
