create or replace macro site_tags(site) as table
select tag, posts, probability from domain_tags where host = context_name('host', site) order by posts desc, tag;

comment on macro table site_tags is
    'One row for each tag on a site, named by its host or any URL, with its share of the site''s assignments. '
    'Columns: tag, posts, probability.';
