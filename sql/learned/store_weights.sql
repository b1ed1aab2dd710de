delete from models;
insert into models select unnest($names::varchar[]), unnest($shapes::integer[][]), unnest($weights::float[][]);
