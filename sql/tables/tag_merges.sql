create table tag_merges (
    tag_key varchar not null,
    target varchar not null
);

comment on table tag_merges is 'One row for each tag that was renamed or merged. The raw tables keep the old tag.';
comment on column tag_merges.tag_key is 'The identity of the old tag.';
comment on column tag_merges.target is 'The tag that replaces it, as it should be spelled.';
