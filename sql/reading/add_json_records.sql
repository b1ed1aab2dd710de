insert into file_records select line, text from lines where stripped(text) is not null;
