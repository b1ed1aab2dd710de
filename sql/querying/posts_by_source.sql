select source, count(*) as posts from post_records group by source order by source;
