create or replace view power_laws as
select 'posts per tag' as distribution, *
from power_law_fit((select map(list(posts), list(tags)) from posts_per_tag))
union all
select 'tags per post', *
from power_law_fit((select map(list(tags), list(posts)) from tags_per_post));

comment on view power_laws is 'One row for each of the two distributions that has enough values to fit a power law to.';
comment on column power_laws.distribution is 'posts per tag, or tags per post.';
comment on column power_laws.exponent is 'The maximum-likelihood a in P(x) ~ x^-a, for x from x_min.';
comment on column power_laws.standard_error is 'The exponent''s approximate standard error.';
comment on column power_laws.rank_slope is 'The slope that it gives on log-log axes of value against rank.';
comment on column power_laws.x_min is 'The smallest value fitted, chosen to minimise ks_distance.';
comment on column power_laws.tail_size is 'The tags or posts from x_min up.';
comment on column power_laws.tail_share is 'Their share of all.';
comment on column power_laws.ks_distance is 'The Kolmogorov-Smirnov distance between those values and the fit.';
comment on column power_laws.ks_limit is
    'The distance past which the test rejects at 5%. Lenient, as the law was fitted.';
comment on column power_laws.z_against_geometric is
    'Vuong''s z against a geometric tail. Above 1.96 the power law is better, and below -1.96 worse.';
comment on column power_laws.fit is 'good, rough, unclear or poor, from ks_distance and z_against_geometric.';
