select
    tags_per_post.*,
    tail_size * hurwitz_zeta(exponent, tags) / hurwitz_zeta(exponent, x_min) as fitted_rank
from tags_per_post
left join power_laws on distribution = 'tags per post' and tags >= x_min
order by tags;
