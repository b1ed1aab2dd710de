"""The report on a collection, and the profiles of its tags, users, sites and words."""
