-- A lookup reads a few values from each of many blocks, so they are a quarter of the usual size.
attach $path as tagrec (type duckdb, storage_version 'v2.0.0', block_size 65536);
use tagrec;
