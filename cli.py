"""`python cli.py …` is `tagrec …`."""

from tagrec_db.commands.launch import launch

if __name__ == "__main__":
    launch()
