select fold_text(word) from stop_words;
