update tagrec_state set revision = revision + 1;
