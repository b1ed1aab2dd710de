insert into fitted_translations select context_id, tag_id, probability from em_part;
