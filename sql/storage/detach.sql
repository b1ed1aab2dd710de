use memory;
detach tagrec;
