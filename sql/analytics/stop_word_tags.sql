select * from stop_word_tags order by posts desc, tag;
