-- The name in the index, the name to show, and whether it is a stop word.
with wanted as (
    select context_name($kind, $name) as name
)

select
    name,
    coalesce((select min(tag) from tag_index where $kind = 'tag' and tag_key = wanted.name), name),
    $kind = 'word' and name in (select fold_text(word) from stop_words)
from wanted;
