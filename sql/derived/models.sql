create or replace table models (
    name varchar not null,
    shape integer[] not null,
    weights float[] not null
);

comment on table models is 'One row for each array of the learned ranker''s weights.';
comment on column models.name is 'The array''s name.';
comment on column models.shape is 'Its dimensions.';
comment on column models.weights is 'Its values, row by row.';
