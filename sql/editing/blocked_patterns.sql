select pattern from never_suggest order by pattern;
