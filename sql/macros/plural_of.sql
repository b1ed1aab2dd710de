create or replace macro plural_of(word) as
case
    when length(word) < 3 then null
    when regexp_matches(word, '(?:[sxz]|[cs]h)$') then word || 'es'
    when regexp_matches(word, '[^aeiou]y$') then word[:-2] || 'ies'
    when regexp_matches(word, '[a-z]$') then word || 's'
end;

comment on macro plural_of is 'The regular English plural of a word in lower case. NULL for fewer than three letters.';
