delete from proposals where status in ('pending', 'skipped') and tag in (select unnest($tags::varchar[]));
