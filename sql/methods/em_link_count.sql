select coalesce(sum(shared_uses), 0) from context_index where kind = 'word';
