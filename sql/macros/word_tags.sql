create or replace macro word_tags(written) as table
select tag, posts, cooccurrence_probability, em_probability
from word_tag_translation
where word = context_name('word', written)
order by cooccurrence_probability desc, tag;

comment on macro table word_tags is
    'One row for each tag that a word translates to, under both of the 2009 paper''s models. '
    'Columns: tag, posts, cooccurrence_probability, em_probability.';
