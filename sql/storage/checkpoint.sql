checkpoint tagrec;
