select tag_key, shared_tag
from tag_index
where tag_key in (select unnest($tag_keys::varchar[])) and shared_tag is not null;
