create or replace temp table admitted as
select content_id from waiting.places where place >= $first and place < $end;

insert into main.post_records select * from waiting.post_records semi join admitted using (content_id);
insert into main.bookmark select * from waiting.bookmark semi join admitted using (content_id);
insert into main.bibtex select * from waiting.bibtex semi join admitted using (content_id);
insert into main.tas select * from waiting.tas semi join admitted using (content_id);

select content_id from admitted;
