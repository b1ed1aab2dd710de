create or replace macro jaccard_index(together, one, other) as
together / (one + other - together);

comment on macro jaccard_index is 'The size of two sets'' overlap as a share of their union, from the three sizes.';
