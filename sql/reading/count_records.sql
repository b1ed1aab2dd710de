update input_files set records = records + $records where file_id = $file_id;
