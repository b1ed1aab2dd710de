-- A replay's posts wait in a schema that no statistic reads.
create schema scratch.waiting;

create table scratch.waiting.places as
select content_id, place from split_posts where held_out;

create table scratch.waiting.post_records as
select * from post_records semi join scratch.waiting.places using (content_id);

create table scratch.waiting.bookmark as
select * from bookmark semi join scratch.waiting.places using (content_id);

create table scratch.waiting.bibtex as
select * from bibtex semi join scratch.waiting.places using (content_id);

create table scratch.waiting.tas as
select * from tas semi join scratch.waiting.places using (content_id);
