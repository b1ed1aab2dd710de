delete from tuned_settings where method = $method;

insert into tuned_settings
select $method, unnest($parameters::varchar[]), unnest($settings::varchar[]);
