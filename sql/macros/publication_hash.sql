-- Müller, Mueller and Muller are one name, and initials and further authors do not matter.
create or replace macro publication_hash(title, author, year) as
md5(
    nullif(regexp_replace(strip_accents(fold_text(title)), '[^\pL\pN]+', '', 'g'), '')
    || ' '
    || regexp_replace(
        regexp_extract(
            regexp_replace(strip_accents(fold_text(coalesce(author, ''))), '(?s)(?:,|;|\sand\s|\set al\b).*', ''),
            '(\pL+)\PL*$',
            1
        ),
        '([aou])e',
        '\1',
        'g'
    )
    || ' '
    || regexp_extract(coalesce(year, ''), '\d{4}')
);

comment on macro publication_hash is
    'Names a work as simhash1 does, by its title, first author''s surname and year. NULL if it has no title.';
