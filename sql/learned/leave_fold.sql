drop table temp.context_index;
drop table temp.tag_index;
drop table temp.fold_index;
