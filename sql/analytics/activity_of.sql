select * replace (strftime(month, '%Y-%m') as month) from activity_of($kind, $name) as months order by months.month;
