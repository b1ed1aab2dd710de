select * replace (strftime(month, '%Y-%m') as month) from monthly_activity order by monthly_activity.month;
