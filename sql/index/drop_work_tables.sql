drop view if exists temp.visible_posts;
drop view if exists temp.visible_tags;
drop table if exists temp.pair_counts;
drop table if exists temp.wanted_contexts;
drop table if exists temp.wanted_tags;
drop table if exists temp.tagged_posts;
drop table if exists temp.batch_spellings;
drop table if exists temp.batch_term_names;
