attach $path as scratch (type duckdb);
