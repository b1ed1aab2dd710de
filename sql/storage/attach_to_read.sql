attach $path as tagrec (type duckdb, read_only);
use tagrec;
