create or replace temp table offered_tags as
select content_id, tag, rank as place from chosen_proposals;

update proposals
set status = 'accepted'
where status in ('pending', 'skipped') and (content_id, rank) in (select content_id, rank from chosen_proposals);
