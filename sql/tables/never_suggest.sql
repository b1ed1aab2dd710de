create table never_suggest (
    pattern varchar not null
);

comment on table never_suggest is 'One row for each tag that is never suggested.';
comment on column never_suggest.pattern is 'A tag, in which * stands for any text.';

insert into never_suggest
values ('system:*'), ('for:*'), ('linkding:*'), ('jabref:*'), ('imported'), ('systemimported'), ('systemunfiled');
