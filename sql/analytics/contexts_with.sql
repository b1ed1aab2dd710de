-- Words rank by their share and lift too, or the commonest would head every list. s and t are left by apostrophes.
with ranked as (
    select
        *,
        row_number() over (
            partition by kind order by if(kind = 'word', posts * share * ln(lift), 0) desc, posts desc, share desc, name
        ) as place
    from contexts_with($kind, $name)
    where kind <> 'word' or name not in ('s', 't')
)

select * exclude (place) from ranked where place <= $limit order by kind, place;
