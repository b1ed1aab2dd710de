-- Closes a post's open proposals, and answers with their tags.
update proposals
set
    status = case
        when rank in (
            select rank
            from open_proposals
            where content_id = $content_id and tag_key in (select unnest($tag_keys::varchar[]))
        ) then 'accepted'
        else 'declined'
    end
where content_id = $content_id and status in ('pending', 'skipped')
returning tag;
