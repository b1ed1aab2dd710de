insert into input_files values ($file_id, $source, $name, $format, 0);
