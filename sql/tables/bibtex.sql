create table bibtex (
    content_id bigint not null,
    journal varchar,
    volume varchar,
    chapter varchar,
    edition varchar,
    month varchar,
    day varchar,
    booktitle varchar,
    howPublished varchar,
    institution varchar,
    organization varchar,
    publisher varchar,
    address varchar,
    school varchar,
    series varchar,
    bibtexKey varchar,
    url varchar,
    type varchar,
    description varchar,
    annote varchar,
    note varchar,
    pages varchar,
    bKey varchar,
    number varchar,
    crossref varchar,
    misc varchar,
    bibtexAbstract varchar,
    simhash0 varchar,
    simhash1 varchar,
    simhash2 varchar,
    entrytype varchar,
    title varchar,
    author varchar,
    editor varchar,
    year varchar
);

comment on table bibtex is 'One row for each publication post, as loaded, in the challenge''s columns.';
comment on column bibtex.content_id is 'The post.';
comment on column bibtex.journal is 'The BibTeX field journal.';
comment on column bibtex.volume is 'The BibTeX field volume.';
comment on column bibtex.chapter is 'The BibTeX field chapter.';
comment on column bibtex.edition is 'The BibTeX field edition.';
comment on column bibtex.month is 'The BibTeX field month.';
comment on column bibtex.day is 'The BibTeX field day.';
comment on column bibtex.booktitle is 'The BibTeX field booktitle.';
comment on column bibtex.howPublished is 'The BibTeX field howpublished.';
comment on column bibtex.institution is 'The BibTeX field institution.';
comment on column bibtex.organization is 'The BibTeX field organization.';
comment on column bibtex.publisher is 'The BibTeX field publisher.';
comment on column bibtex.address is 'The BibTeX field address.';
comment on column bibtex.school is 'The BibTeX field school.';
comment on column bibtex.series is 'The BibTeX field series.';
comment on column bibtex.bibtexKey is 'The citation key.';
comment on column bibtex.url is 'The BibTeX field url.';
comment on column bibtex.type is 'The BibTeX field type.';
comment on column bibtex.description is 'The poster''s description.';
comment on column bibtex.annote is 'The BibTeX field annote.';
comment on column bibtex.note is 'The BibTeX field note.';
comment on column bibtex.pages is 'The BibTeX field pages.';
comment on column bibtex.bKey is 'The BibTeX field key.';
comment on column bibtex.number is 'The BibTeX field number.';
comment on column bibtex.crossref is 'The BibTeX field crossref.';
comment on column bibtex.misc is 'All other fields, as BibTeX text.';
comment on column bibtex.bibtexAbstract is 'The abstract.';
comment on column bibtex.simhash0 is 'BibSonomy''s strictest hash of the work.';
comment on column bibtex.simhash1 is 'The hash that names the work across users: the resource.';
comment on column bibtex.simhash2 is 'The hash that names the work for one user.';
comment on column bibtex.entrytype is 'The entry type, such as article.';
comment on column bibtex.title is 'The BibTeX field title.';
comment on column bibtex.author is 'The BibTeX field author.';
comment on column bibtex.editor is 'The BibTeX field editor.';
comment on column bibtex.year is 'The BibTeX field year.';
