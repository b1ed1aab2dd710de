select distinct source from post_records order by source;
