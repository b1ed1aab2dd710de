update input_files set records = $records where file_id = $file_id;
