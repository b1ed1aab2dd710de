select
    posts_per_tag.*,
    tail_size * hurwitz_zeta(exponent, posts) / hurwitz_zeta(exponent, x_min) as fitted_rank
from posts_per_tag
left join power_laws on distribution = 'posts per tag' and posts >= x_min
order by posts;
