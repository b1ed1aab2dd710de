-- Five terms, and the Euler-Maclaurin formula for the rest.
create or replace macro hurwitz_zeta(s, q) as
pow(q, -s) + pow(q + 1, -s) + pow(q + 2, -s) + pow(q + 3, -s) + pow(q + 4, -s) + pow(q + 5, -s) * (
    (q + 5) / (s - 1) + 0.5 + s / (12 * (q + 5)) - s * (s + 1) * (s + 2) / (720 * pow(q + 5, 3))
);

comment on macro hurwitz_zeta is
    'The sum of x^-s over x = q, q + 1 and so on, for s > 1: what normalises a discrete power law that starts at q.';
