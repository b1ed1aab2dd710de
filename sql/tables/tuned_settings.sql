create table tuned_settings (
    method varchar not null,
    parameter varchar not null,
    value varchar not null
);

comment on table tuned_settings is 'One row for each saved parameter of a method.';
comment on column tuned_settings.method is 'The method''s name.';
comment on column tuned_settings.parameter is 'The parameter''s name.';
comment on column tuned_settings.value is 'The value, as it would be written after --set.';
