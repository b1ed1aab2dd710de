delete from scratch.never_suggest;
insert into scratch.never_suggest select * from never_suggest;
delete from scratch.stop_words;
insert into scratch.stop_words select * from stop_words;
insert into scratch.tag_merges select * from tag_merges;
insert into scratch.tuned_settings select * from tuned_settings;
