-- Copies the raw rows of the posts that are not held out.
insert into scratch.post_records
select * from post_records semi join (select content_id from split_posts where not held_out) using (content_id);

insert into scratch.bookmark
select * from bookmark semi join scratch.post_records using (content_id);

insert into scratch.bibtex
select * from bibtex semi join scratch.post_records using (content_id);

insert into scratch.tas
select * from tas semi join scratch.post_records using (content_id);
