select *
from related_tags($name)
qualify
    row_number() over (order by probability desc, tag) <= $limit
    or row_number() over (order by jaccard desc, tag) <= $limit
order by probability desc, tag;
