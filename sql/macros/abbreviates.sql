-- The edit distance equals the difference in length just when deleting letters is enough.
create or replace macro abbreviates(short, long) as
length(short) >= 2 and short[1] = long[1] and not contains(long, short) and regexp_matches(long, '^\pL+$')
and levenshtein(short, long) = length(long) - length(short);

comment on macro abbreviates is
    'Whether short is long with inner letters left out, as js is of javascript. A whole part, like java, is not.';
