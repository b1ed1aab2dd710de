create or replace table em_iterations (
    iteration integer not null,
    log_likelihood double not null
);

comment on table em_iterations is 'One row for each round of EM behind em_translations. Empty until it is fitted.';
comment on column em_iterations.iteration is 'The round, from 1.';
comment on column em_iterations.log_likelihood is
    'The sum of ln P(tag | document) over the assignments, under the model that the round started from.';
