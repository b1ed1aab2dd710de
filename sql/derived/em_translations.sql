create or replace table em_translations (
    context_id integer not null,
    tag_id integer not null,
    probability double not null
);

comment on table em_translations is
    'One row for each word and each tag that IBM Model 1 translates it to. Fitted on shared posts, on first use.';
comment on column em_translations.context_id is 'The word, as in context_index.';
comment on column em_translations.tag_id is 'The tag, as in tag_index.';
comment on column em_translations.probability is 'P(tag | word). Rows under one in a million are left out.';
