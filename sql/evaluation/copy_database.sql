copy from database tagrec to scratch;
