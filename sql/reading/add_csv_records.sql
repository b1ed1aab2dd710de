-- Leaves out empty rows, and the header where files were joined end to end.
insert into file_records
select line, text
from lines
where text <> $header and (ascii(text) > 47 and text[1] <> $delimiter or trim(text, e' \t"' || $delimiter) <> '');
