create table stop_words (
    word varchar not null
);

comment on table stop_words is
    'One row for each word that is left out of documents, never of tags. Run tagrec refit after a change.';
comment on column stop_words.word is 'The word.';

-- Short on purpose: common lists drop ai, web, r and go, which are good tags.
insert into stop_words
select unnest(string_split(
    'a about an and are as at be been but by can do does for from had has have how i if in into is it its of ' ||
    'on or our so such than that the their then there these they this those to was we were what when where ' ||
    'which while who why will with you your der die das und ein eine für mit von zu des et la le les un une du ' ||
    'de s t https www com org',
    ' '
));
