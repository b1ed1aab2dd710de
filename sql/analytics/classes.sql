select * from post_classes order by class;
