attach $path as tagrec (type duckdb, row_group_size $row_group_size);
use tagrec;
