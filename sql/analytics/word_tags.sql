select *
from word_tags($name)
qualify
    row_number() over (order by cooccurrence_probability desc, tag) <= $limit
    or (em_probability > 0 and row_number() over (order by em_probability desc, tag) <= $limit)
order by cooccurrence_probability desc, tag;
