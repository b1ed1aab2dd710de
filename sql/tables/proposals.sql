create table proposals (
    content_id bigint not null,
    tag varchar not null,
    score double not null,
    rank integer not null,
    method varchar not null,
    reasons varchar[] not null,
    status varchar not null default 'pending'
);

comment on table proposals is 'One row for each tag proposed for a post. Nothing is learned from them.';
comment on column proposals.content_id is 'The post.';
comment on column proposals.tag is 'The proposed tag.';
comment on column proposals.score is 'Its score.';
comment on column proposals.rank is 'Its place in the post''s list, from 1.';
comment on column proposals.method is 'The method that proposed it.';
comment on column proposals.reasons is 'Why, in plain words.';
comment on column proposals.status is 'pending, accepted, declined or skipped.';
