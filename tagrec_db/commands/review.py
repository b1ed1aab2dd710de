"""`tagrec review`"""

import re
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Annotated

import typer
from rich.text import Text

import tagrec_db
from tagrec_db.backlog.reviewing import PostToReview, Review
from tagrec_db.commands import options as shared
from tagrec_db.commands.notices import counted, say_if_refit_is_due, shortened
from tagrec_db.commands.output import cell, console, inert, say, showing_progress, table
from tagrec_db.commands.propose import Owner, print_proposals
from tagrec_db.errors import DatabaseLockedError, InputError

_KEYS = "1 3: pick · +tag, tag: type · a: all · n: none · Enter: skip · u: undo · q: quit"
_HELP = """\
1 3          accept these suggestions, and decline the others
+web, to do  type tags, separated by commas; Tab completes those you have used
1 3 +web     both
a            accept all; 'a +web' also works
n            decline all
s or Enter   skip: 'tagrec review --skipped' comes back to it
u            undo the last decision, again and again
q            quit: all is saved, and the next review resumes here"""
_NOTE_SHOWN = 300


def command(
    accept_above: Annotated[
        float | None,
        typer.Option(metavar="SCORE", help="Ask nothing, and accept every proposal that scores at least this."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the proposals in question.")] = False,
    min_score: Annotated[float | None, typer.Option(help="Show only proposals that score at least this.")] = None,
    skipped: Annotated[bool, typer.Option("--skipped", help="Take the posts that were skipped before.")] = False,
    user: Owner = None,
    db: shared.Db = shared.DEFAULT_DB,
    output: shared.Format = "table",
) -> None:
    """Go through the proposed tags post by post: pick, type, skip, undo, quit and resume."""
    if accept_above is not None and min_score is not None:
        raise InputError("Give --accept-above or --min-score, not both.")
    with tagrec_db.open(db) as collection:
        if dry_run:
            least = min_score if accept_above is None else accept_above
            proposals = collection.proposals(user=user, min_score=least, skipped=skipped)
            print_proposals(proposals, output, title="Open proposals")
            say(f"{counted(len(proposals), 'proposal')} listed. Nothing was accepted.")
        elif accept_above is not None:
            with showing_progress():
                accepted = collection.accept_above(accept_above, user=user, skipped=skipped)
            print(f"Accepted {counted(accepted.tags, 'tag')} for {counted(accepted.posts, 'post')}.")
        elif (review := collection.review(user=user, min_score=min_score, skipped=skipped)).remaining:
            _converse(review)
            _sum_up(review)
        else:
            say("Nothing to review. 'tagrec propose' makes proposals, and --skipped shows the posts you put off.")
        say_if_refit_is_due(collection)


def _converse(review: Review) -> None:
    try:
        while (post := review.current()) or (review.decisions and _undoes_at_the_end(review)):
            if post:
                _show(post, len(review.decisions) + 1, len(review.decisions) + review.remaining)
                _complete_on_tab(partial(review.completions, post))
                if not _ask(review, post):
                    return
    except (EOFError, KeyboardInterrupt):
        print()
    except UnicodeDecodeError:
        raise InputError(f"An answer is not {sys.stdin.encoding} text. The earlier ones are saved.") from None


def _complete_on_tab(completions: Callable[[str], list[str]]) -> None:
    if not sys.stdin.isatty():
        return
    try:
        import readline
    except ImportError:
        return

    @cache
    def choices(typed: str) -> list[str]:
        start = typed.lstrip()
        tags = completions(start)
        if len(tags) > 1:
            # Readline puts what all choices share in place of the typed text, so they must share its case.
            tags = [start + tag[len(start) :] for tag in tags]
        return [typed.removesuffix(start) + inert(tag) for tag in tags]

    readline.set_completer_delims("+,")
    readline.set_completer(lambda typed, place: [*choices(typed), None][place])
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")


def _undoes_at_the_end(review: Review) -> bool:
    return input("\nThat was the last post. u: undo · Enter: finish > ").strip().lower() == "u" and _undo(review)


def _ask(review: Review, post: PostToReview) -> bool:
    """Ask until an answer has been carried out. False means quit."""
    while True:
        answer = input("> ").strip()
        try:
            match answer.lower():
                case "q" | "quit":
                    return False
                case "?" | "h" | "help":
                    print(_HELP)
                case "u" | "undo":
                    if _undo(review):
                        return True
                case "" | "s" | "skip":
                    review.skip(post)
                    print("Skipped.")
                    return True
                case _:
                    gained = review.accept(post, _chosen_tags(answer, post)).tags
                    print(inert(f"Tagged: {cell(gained)}." if gained else "No new tags."))
                    return True
        except (InputError, DatabaseLockedError) as error:
            say(str(error))


def _undo(review: Review) -> bool:
    undone = review.undo()
    print(inert(f"Undone{': ' + cell(undone.tags) if undone.tags else ''}.") if undone else "Nothing to undo.")
    return undone is not None


def _chosen_tags(answer: str, post: PostToReview) -> list[str]:
    """Typed tags need their +, so that a slip of the finger never becomes a tag."""
    picks, plus, typed = answer.partition("+")
    offered = {str(number): [one.tag] for number, one in enumerate(post.suggestions, 1)}
    everything = [one.tag for one in post.suggestions]
    choices = offered | {"a": everything, "all": everything, "n": [], "none": []}
    words = picks.lower().replace(",", " ").split()
    own = [tag.strip() for tag in re.split(r",\s*\+?|\s\+(?=\w)", typed) if tag.strip()]
    if any(word not in choices for word in words) or not (own if plus else words):
        raise InputError(f"Pick from 1 to {len(offered)}, or type your own tags after a +. ? explains.")
    return [tag for word in words for tag in choices[word]] + own


def _show(post: PostToReview, number: int, total: int) -> None:
    screen = console()
    date = f" · {post.time:%Y-%m-%d}" if post.time else ""
    screen.print()
    screen.rule(Text(inert(f"{number:,} of {total:,} · post {post.content_id} of {post.user}{date}")), align="left")
    tags = f"Tags: {cell(post.tags)}" if post.tags else None
    for text, style in [(post.title, "bold"), (post.author, ""), (post.url, "cyan"), (post.text, "dim"), (tags, "")]:
        if text:
            screen.print(Text(inert(shortened(text, _NOTE_SHOWN)), style))
    rows = [
        {"#": place, "tag": one.tag, "score": f"{one.score:.2f}", "why": "; ".join(one.reasons)}
        for place, one in enumerate(post.suggestions, 1)
    ]
    screen.print()
    screen.print(table(rows, ["#", "tag", "score", "why"]))
    screen.print(Text(_KEYS, "dim"))


def _sum_up(review: Review) -> None:
    tagged = [decision.tags for decision in review.decisions if decision.tags]
    skipped = sum(decision.skipped for decision in review.decisions)
    left = f" {counted(review.remaining, 'post')} left: 'tagrec review' resumes here." if review.remaining else ""
    print(f"Gave {counted(sum(map(len, tagged)), 'tag')} to {counted(len(tagged), 'post')}, skipped {skipped:,}.{left}")
