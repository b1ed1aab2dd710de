delete from models;

insert into models
select ($names::varchar[])[owner + 1], ($shapes::integer[][])[owner + 1], list(weight order by place)
from weight_values
group by owner
order by owner;
