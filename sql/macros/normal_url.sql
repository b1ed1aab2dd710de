-- Not nullif, which would work all of it out twice.
create or replace macro normal_url(url) as
case when trim(url) <> '' then
    coalesce(
        url_host(url)
        || regexp_replace(
            regexp_replace(
                regexp_replace(
                    regexp_replace(trim(url), '(?i)^(?:(?:https?|ftp)://(?:[^/?#@]*@)?)?(?:\[[^\]]+\]|[^/?#:]*)(?::(?:80|443)\b)?', ''),
                    '(?i)([?&])(?:(?:utm_\w+|fbclid|gclid|dclid|msclkid|yclid|igshid|mc_cid|mc_eid|_hsenc|_hsmi)=[^&#]*&?)+',
                    '\1',
                    'g'
                ),
                '[?&]+(#|$)',
                '\1'
            ),
            '^([^?#]*?)/+([?#]|$)',
            '\1\2'
        ),
        trim(url)
    )
end;

comment on macro normal_url is 'A URL without its scheme, www., trailing slash and tracking parameters.';
