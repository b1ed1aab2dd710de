select distinct resource
from post_index
where resource in (select unnest($resources::varchar[])) and user_id is not null;
