delete from proposals where tag in (select tag from proposed_tags anti join tag_index using (tag_key) where was_in_use);
