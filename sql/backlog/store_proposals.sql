-- Replaces the open proposals of a range of posts, and answers how many posts and proposals were stored.
create or replace temp table covered_posts as
select content_id, content_id in (select content_id from proposals where status = 'skipped') as skipped
from post_records
where post_id > $after and post_id <= $last and ($user::varchar is null or user_name = $user);

delete from proposals where status in ('pending', 'skipped') and content_id in (select content_id from covered_posts);

delete from new_proposals
where
    content_id not in (select content_id from covered_posts)
    or (content_id, tag_key(tag)) in (
        select proposals.content_id, tag_key(coalesce(tag_merges.target, proposals.tag))
        from proposals
        left join tag_merges on tag_key(proposals.tag) = tag_merges.tag_key
        where proposals.status in ('accepted', 'declined')
    );

insert into proposals (content_id, tag, score, rank, method, reasons, status)
select content_id, tag, score, rank, $method, reasons, case when skipped then 'skipped' else 'pending' end
from new_proposals
inner join covered_posts using (content_id)
order by content_id, rank;

select count(distinct content_id), count(*) from new_proposals;
