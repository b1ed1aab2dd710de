"""`python cli.py …` is `tagrec …`."""

from tagrec_db.commands.main import main

if __name__ == "__main__":
    main()
