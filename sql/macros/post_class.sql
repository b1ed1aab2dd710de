create or replace macro post_class(tag_count) as
case
    when tag_count > 6 then 'IV'
    when tag_count > 3 then 'III'
    when tag_count > 1 then 'II'
    when tag_count = 1 then 'I'
end;

comment on macro post_class is
    'The 2008 paper''s class of a post with this many tags: I (1), II (2 or 3), III (4 to 6) or IV (more). NULL for 0.';
