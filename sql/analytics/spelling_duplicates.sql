-- The commonest of each kind, so that plurals do not crowd out the rest.
select *, count(*) over (partition by reason) as pairs_of_kind
from spelling_duplicates
order by row_number() over (partition by reason order by posts desc, target_posts desc, tag), reason desc
limit $limit;
