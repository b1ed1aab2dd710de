select blocks.block_id, sizes.block_size
from pragma_metadata_info('tagrec') as blocks
cross join pragma_database_size() as sizes
where sizes.database_name = 'tagrec';
