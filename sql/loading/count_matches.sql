select count(*) from matches;
