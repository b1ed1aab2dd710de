select * from head_and_tail;
