attach $path as tagrec (type duckdb);
use tagrec;
