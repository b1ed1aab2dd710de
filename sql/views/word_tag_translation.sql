create or replace view word_tag_translation as
with shares as (
    select
        name,
        context_id,
        tag_id,
        posts,
        occurrences,
        occurrences / sum(occurrences) over (partition by name) as probability
    from context_counts
    where kind = 'word'
)

select
    shares.name as word,
    tag_index.tag,
    shares.posts,
    shares.occurrences,
    shares.probability as cooccurrence_probability,
    coalesce(em_translations.probability, (select 0 from em_iterations limit 1)) as em_probability
from shares
inner join tag_index on shares.tag_id = tag_index.tag_id
left join em_translations on shares.context_id = em_translations.context_id and shares.tag_id = em_translations.tag_id;

comment on view word_tag_translation is 'One row for each word and each tag of the posts that have the word.';
comment on column word_tag_translation.word is 'A word of a title, note, abstract or URL, in lower case.';
comment on column word_tag_translation.tag is 'The tag in its commonest spelling.';
comment on column word_tag_translation.posts is 'The posts that have both.';
comment on column word_tag_translation.occurrences is 'How often the word occurs in those posts.';
comment on column word_tag_translation.cooccurrence_probability is
    'P(tag | word) by co-occurrence: occurrences, over their sum for the word.';
comment on column word_tag_translation.em_probability is
    'P(tag | word) by IBM Model 1. NULL until EM is fitted, which the first use of hybrid-em does.';
