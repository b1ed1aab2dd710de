create or replace view stop_word_tags as
select tag, posts, posts / (select sum(posts) from tag_index) as share
from tag_index
where tag_key in (select tag_key(word) from stop_words);

comment on view stop_word_tags is 'One row for each tag that is in stop_words.';
comment on column stop_word_tags.tag is 'The tag.';
comment on column stop_word_tags.posts is 'The posts that have it.';
comment on column stop_word_tags.share is 'Its share of all assignments.';
