insert into piece_terms select piece, term from terms inner join batch_pieces using (place);
