drop table entries;
drop table entry_tags;
drop table entry_bookmarks;
drop table entry_bibtex;
drop table new_posts;
drop table kept_ids;
drop table matches;
