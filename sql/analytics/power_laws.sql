select * from power_laws order by distribution;
