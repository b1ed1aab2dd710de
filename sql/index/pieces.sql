select place, piece from batch_pieces where place between $first and $last;
