attach $path as tagrec (type duckdb, storage_version 'v2.0.0');
use tagrec;
