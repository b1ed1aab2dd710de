-- Sums of floats are ordered, so that the thread count cannot change them.
create or replace macro power_law_fit(counts) as table
with observed as materialized (
    select entry.key::double as x, entry.value::double as times
    from (select unnest(map_entries(counts)) as entry)
    where entry.key >= 1
),

tails as materialized (
    select
        x,
        times,
        sum(times) over from_here as size,
        sum(times * ln(x)) over from_here as log_sum,
        sum(times * x) over from_here as total,
        count(*) over from_here as distinct_values,
        sum(times) over from_here / sum(times) over () as share
    from observed
    window from_here as (order by x desc)
),

starts as materialized (
    select x as x_min, size, log_sum, total, share
    from tails
    where size >= 50 and share >= 0.01 and distinct_values >= 4
    order by x
    limit 100
),

-- The log-likelihood is concave, so a coarse search and a fine one around its best find the maximum.
coarse as (
    select x_min, arg_min(step / 20, size * ln(hurwitz_zeta(step / 20, x_min)) + step / 20 * log_sum) as around
    from starts
    cross join range(22, 400) as steps (step)
    group by x_min
),

trials as (
    select x_min, round(around + step / 1000, 3) as trial from coarse cross join range(-50, 51) as steps (step)
),

fitted as materialized (
    select
        x_min,
        size,
        share,
        size / (total - size * (x_min - 1)) as geometric_rate,
        arg_min(trial, size * ln(hurwitz_zeta(trial, x_min)) + trial * log_sum) as exponent
    from starts
    inner join trials using (x_min)
    group by x_min, size, share, total
),

compared as (
    select
        fitted.*,
        tails.x,
        tails.times,
        hurwitz_zeta(exponent, x_min) as normaliser,
        greatest(
            abs(tails.size / fitted.size - hurwitz_zeta(exponent, tails.x) / normaliser),
            abs((tails.size - tails.times) / fitted.size - hurwitz_zeta(exponent, tails.x + 1) / normaliser)
        ) as gap,
        -exponent * ln(tails.x) - ln(normaliser)
        - ln(geometric_rate) - (tails.x - x_min) * ln(1 - geometric_rate) as log_ratio
    from fitted
    inner join tails on tails.x >= fitted.x_min
),

best as (
    select
        exponent,
        x_min,
        size,
        share,
        max(gap) as ks_distance,
        sum(times * log_ratio order by x) as ratio,
        sum(times * log_ratio * log_ratio order by x) as squares
    from compared
    group by exponent, x_min, size, share
    order by ks_distance, x_min
    limit 1
)

select
    exponent,
    (exponent - 1) / sqrt(size) as standard_error,
    -1 / (exponent - 1) as rank_slope,
    x_min::bigint as x_min,
    size::bigint as tail_size,
    share as tail_share,
    ks_distance,
    1.36 / sqrt(size) as ks_limit,
    ratio / sqrt(greatest(squares - ratio * ratio / size, 1e-12)) as z_against_geometric,
    case
        when z_against_geometric < -1.96 or ks_distance > greatest(ks_limit, 0.05) then 'poor'
        when z_against_geometric < 1.96 then 'unclear'
        when ks_distance > ks_limit then 'rough'
        else 'good'
    end as fit
from best;

comment on macro table power_law_fit is
    'One row: the discrete power law that best fits counts, a map from each value to how often it occurs, as '
    'histogram() gives. The exponent is the maximum-likelihood one for the values from x_min, and x_min minimises '
    'the Kolmogorov-Smirnov distance. No row with fewer than 50 values or 4 different ones. Columns: exponent, '
    'standard_error, rank_slope, x_min, tail_size, tail_share, ks_distance, ks_limit, z_against_geometric, fit.';
