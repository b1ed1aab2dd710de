insert into tagrec_state (format_version) values ($format_version);
