"""Deciding on proposals: post by post, or all above a score."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from tagrec_db.backlog.proposing import choose_proposals
from tagrec_db.editing.changes import MOST_POSTS_UPDATED, learn_changes
from tagrec_db.editing.tagging import clean_tags, store_offered_tags, store_tags, untag_posts
from tagrec_db.errors import InputError
from tagrec_db.methods.batch import tag_keys
from tagrec_db.queries import Suggestion
from tagrec_db.storage.database import Database

# More than anyone reviews at a sitting.
_LONGEST_QUEUE = 100_000


@dataclass(frozen=True)
class PostToReview:
    """A post with its open proposals, best first."""

    content_id: int
    user: str
    title: str | None
    url: str | None
    author: str | None
    text: str | None
    time: datetime | None
    tags: Sequence[str]
    suggestions: Sequence[Suggestion]


@dataclass(frozen=True)
class Decision:
    """What was done with a post: the tags that it gained, and the proposals that were open before."""

    content_id: int
    tags: Sequence[str]
    proposed: Sequence[str]
    skipped: bool = False


@dataclass(frozen=True)
class Accepted:
    """How many posts gained how many tags."""

    posts: int
    tags: int


class Review:
    """One sitting. Each decision is stored at once, so a new review resumes where the last one stopped.

    It holds no lock between calls. With `skipped`, it goes through the posts that earlier sittings put off.
    """

    def __init__(
        self, database: Database, *, user: str | None = None, min_score: float | None = None, skipped: bool = False
    ) -> None:
        self._database = database
        self._min_score = min_score
        self._open_status = "skipped" if skipped else "pending"
        self.decisions: list[Decision] = []
        with database.reading() as session:
            choose_proposals(session, user=user, min_score=min_score, skipped=skipped)
            self._queue = deque(number for (number,) in session.rows("backlog/review_queue", most=_LONGEST_QUEUE))

    @property
    def remaining(self) -> int:
        return len(self._queue)

    def current(self) -> PostToReview | None:
        """The post to decide on, or None at the end. Posts that another program has dealt with are passed over."""
        with self._database.reading() as session:
            while self._queue:
                rows = session.rows("backlog/post_proposals", content_id=self._queue[0], min_score=self._min_score)
                if rows:
                    [post] = session.records("backlog/post_to_review", content_id=self._queue[0])
                    suggestions = [Suggestion(tag, score, reasons=reasons) for tag, score, reasons in rows]
                    return PostToReview(**post, suggestions=suggestions)
                self._queue.popleft()
        return None

    def completions(self, post: PostToReview, start: str) -> list[str]:
        """The tags of the post's owner that start like this, the commonest first."""
        with self._database.reading() as session:
            return [tag for (tag,) in session.rows("backlog/complete_tag", user=post.user, start=start)]

    def accept(self, post: PostToReview, tags: Sequence[str]) -> Decision:
        """Give the post these tags, proposed or not, and decline its other proposals."""
        self._require_current(post)
        tags = clean_tags(tags)
        with self._database.writing() as session:
            gained = store_tags(session, {post.content_id: tags})
            keys = list(tag_keys(session, tags).values())
            rows = session.rows("backlog/decide_post", content_id=post.content_id, tag_keys=keys)
            learn_changes(self._database, list(gained))
        return self._note(Decision(post.content_id, gained.get(post.content_id, []), [tag for (tag,) in rows]))

    def skip(self, post: PostToReview) -> Decision:
        """Put the post off. Only a review of the skipped posts shows it again."""
        self._require_current(post)
        with self._database.writing() as session:
            rows = session.rows("backlog/skip_post", content_id=post.content_id)
        return self._note(Decision(post.content_id, [], [tag for (tag,) in rows], skipped=True))

    def undo(self) -> Decision | None:
        """Take back this sitting's latest decision, and make its post the current one. None if there is none."""
        if not self.decisions:
            return None
        last = self.decisions[-1]
        with self._database.writing() as session:
            untag_posts(self._database, [last.content_id], last.tags)
            session.run("backlog/reopen_post", content_id=last.content_id, tags=last.proposed, status=self._open_status)
        self._queue.appendleft(last.content_id)
        return self.decisions.pop()

    def _require_current(self, post: PostToReview) -> None:
        if not self._queue or self._queue[0] != post.content_id:
            raise InputError(f"Post {post.content_id} is not the one under review.")

    def _note(self, decision: Decision) -> Decision:
        self._queue.popleft()
        self.decisions.append(decision)
        return decision


def accept_above(database: Database, min_score: float, *, user: str | None, skipped: bool) -> Accepted:
    """Make real tags of all open proposals that score at least this much. The others stay open."""
    if min_score is None:
        raise InputError("Name the score from which proposals are accepted.")
    with database.writing() as session:
        choose_proposals(session, user=user, min_score=min_score, skipped=skipped)
        session.run("backlog/accept_chosen")
        store_offered_tags(session)
        [(posts, tags)] = session.rows("backlog/count_accepted")
        rows = session.rows("backlog/review_queue", most=MOST_POSTS_UPDATED + 1)
        learn_changes(database, [content_id for (content_id,) in rows])
    return Accepted(posts, tags)
