-- A line of index.sense is lemma%part_of_speech:lexicographer_file:..., an offset, a rank and a corpus count.
create or replace macro tag_categories(wordnet_folder := '/usr/share/wordnet') as table
with sense_lines as (
    select unnest(string_split(content, chr(10))) as line from read_text(wordnet_folder || '/index.sense')
),

senses as materialized (
    select
        split_part(line, '%', 1) as lemma,
        tag_key(lemma) as lemma_key,
        split_part(line, '%', 2)[1] as part_of_speech,
        try_cast(split_part(line, ':', 2) as integer) as lexicographer_file,
        trim(split_part(line, ' ', 4), chr(13)) = '0' as rare
    from sense_lines
    where split_part(line, ' ', 3) = '1'
),

irregular_plurals as (
    select tag_key(split_part(line, ' ', 1)) as form, trim(split_part(line, ' ', 2), chr(13)) as lemma
    from (select unnest(string_split(content, chr(10))) as line from read_text(wordnet_folder || '/noun.exc'))
),

nouns as (
    select * from senses where part_of_speech = '1'
),

forms as (
    select lemma_key as form, 0 as inflected, * from senses
    union all
    select form, 1, nouns.* from irregular_plurals inner join nouns using (lemma)
    union all
    select plural_of(lemma_key), 2, * from nouns
    union all
    select lemma_key[:-3] || 'en', 2, * from nouns where ends_with(lemma_key, 'man')
),

-- Tags are mostly nouns, so a noun wins. Then a common one does, so that bridges is a plural and not a surname.
chosen as (
    select
        tag_index.tag_id,
        min({part_of_speech: part_of_speech, rare: rare, inflected: inflected, lemma: lemma, file: lexicographer_file})
            as sense
    from tag_index
    inner join forms on tag_index.tag_key = forms.form
    group by tag_index.tag_id
)

select
    tag_index.tag,
    tag_index.posts,
    sense.lemma as lemma,
    case
        when sense is null then 'unclassified'
        when sense.file = 15 then 'location'
        when sense.file in (6, 17) then 'artefact or object'
        when sense.file in (14, 18) then 'person or group'
        when sense.file in (4, 11) or sense.part_of_speech = '2' then 'action or event'
        when sense.file = 28 then 'time'
        else 'other'
    end as category
from tag_index
left join chosen using (tag_id);

comment on macro table tag_categories is
    'One row for each tag, with the 2008 paper''s category for its first sense in WordNet. wordnet_folder holds '
    'index.sense and, for irregular plurals, noun.exc. Columns: tag, posts, lemma, category.';
