create table rejected_rows (
    source varchar not null,
    file varchar not null,
    line bigint,
    reason varchar not null,
    record varchar
);

comment on table rejected_rows is 'One row for each record that could not be loaded.';
comment on column rejected_rows.source is 'The source it belongs to.';
comment on column rejected_rows.file is 'The file.';
comment on column rejected_rows.line is 'The line where the record starts, or its number in a file without lines.';
comment on column rejected_rows.reason is 'Why it was rejected.';
comment on column rejected_rows.record is 'The record''s text, cut short if it is past the field limit.';
