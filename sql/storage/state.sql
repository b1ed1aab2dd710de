select format_version, revision from tagrec_state;
