select try_strptime('', $patterns);
