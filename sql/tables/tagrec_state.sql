create table tagrec_state (
    format_version integer not null,
    revision bigint not null default 0,
    last_tag_id integer not null default -1,
    last_context_id integer not null default -1,
    several_users boolean not null default false,
    fitted_posts bigint not null default 0,
    changed_posts bigint not null default 0,
    replaced_rows bigint not null default 0
);

comment on table tagrec_state is 'One row: the state of the file.';
comment on column tagrec_state.format_version is 'The layout of this file. A release refuses a newer one.';
comment on column tagrec_state.revision is 'The number of writes so far.';
comment on column tagrec_state.last_tag_id is 'The highest tag id given since the last rebuild.';
comment on column tagrec_state.last_context_id is 'The highest context id given since the last rebuild.';
comment on column tagrec_state.several_users is
    'Whether the index keeps private posts apart, as it does with more than one user.';
comment on column tagrec_state.fitted_posts is 'The tagged posts at the last refit.';
comment on column tagrec_state.changed_posts is 'The posts added, changed or removed since the last refit.';
comment on column tagrec_state.replaced_rows is 'The rows of context_index replaced since it was last compacted.';
