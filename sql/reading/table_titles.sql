update entry_bookmarks
set description = titles.title
from (
    select stripped(fields[$resource]) as resource, arg_min(stripped(fields[$title]), line) as title
    from table_cells
    where problem is null and strlen(fields[$title]) <= $max_field_bytes
    group by resource
) as titles
where entry_bookmarks.url_hash = titles.resource and entry_bookmarks.description is null;
