use tagrec;
