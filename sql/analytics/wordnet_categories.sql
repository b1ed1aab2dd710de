select * from wordnet_categories($folder);
