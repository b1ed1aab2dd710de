select post_id, text
from (select post_id, text, rowid - (select min(rowid) from batch_texts) as place from batch_texts)
where place between $first and $last;
