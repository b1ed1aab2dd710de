"""FolkRank (Hotho et al. 2006): how much a tag's PageRank rises when the user and the resource are preferred."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tagrec_db.errors import InputError
from tagrec_db.methods import counts
from tagrec_db.methods.base import Candidates, Method, parameter
from tagrec_db.methods.batch import Batch
from tagrec_db.methods.counts import Numbers
from tagrec_db.methods.mixing import Mixture, candidates_from

MOST_ASSIGNMENTS = 20_000_000

# Walks from several nodes go together, as the columns of an array with at most this many cells.
_CELLS_AT_ONCE = 4_000_000
# A smaller rise than this is rounding error.
_LEAST_RISE = 1e-14


@dataclass(frozen=True)
class FolkRank(Method):
    """Every node has a preference of 1. The user gets the number of users more, and the resource that of resources."""

    posts_at_once = 64

    damping: float = parameter(0.7, "The share of a node's weight that spreads along its edges.", most=1)
    iterations: int = parameter(10, "The rounds of spreading.", least=1, most=1000)

    def score(self, batch: Batch) -> Candidates:
        graph = batch.database.remember("FolkRank graph", lambda: _Graph(batch))
        plain = batch.database.remember(("PageRank", self), lambda: self._plain_ranks(graph))
        resources = counts.find_contexts(batch, "resource", (post.resource for post in batch.posts))
        preferred = [
            {
                "user": graph.node_of(post.user_id),
                "resource": graph.node_of(resources[post.resource].id) if post.resource in resources else None,
            }
            for post in batch.posts
        ]
        ranks = self._ranks_from(graph, sorted({node for nodes in preferred for node in nodes.values() if node}))

        def mixture(nodes: dict[str, int | None]) -> Mixture:
            # PageRank is linear in the preference, so the rise is a sum of one term for each preferred node.
            total = graph.size + sum(graph.sizes[kind] for kind, node in nodes.items() if node)
            parts = {
                kind: graph.sizes[kind] / total * (ranks[node] - plain) if node else np.zeros(len(plain))
                for kind, node in nodes.items()
            }
            return Mixture(graph.tags, parts).where(parts["user"] + parts["resource"] > _LEAST_RISE)

        return candidates_from(batch, map(mixture, preferred))

    def _plain_ranks(self, graph: "_Graph") -> Numbers:
        return self._spread(graph, np.full(graph.size, 1 / max(graph.size, 1)))

    def _ranks_from(self, graph: "_Graph", nodes: list[int]) -> dict[int, Numbers]:
        """For each node, the tags' ranks when it has all the preference."""
        ranks: dict[int, Numbers] = {}
        width = max(_CELLS_AT_ONCE // max(graph.size, 1), 1)
        for start in range(0, len(nodes), width):
            some = nodes[start : start + width]
            preference = np.zeros((graph.size, len(some)))
            preference[some, range(len(some))] = 1
            ranks.update(zip(some, self._spread(graph, preference).T.copy(), strict=True))
        return ranks

    def _spread(self, graph: "_Graph", preference: Numbers) -> Numbers:
        """w ← damping · A w + (1 − damping) · preference, from w = preference. Gives the tags' rows."""
        weights, kept = preference, (1 - self.damping) * preference
        for _ in range(self.iterations):
            weights = graph.transitions @ weights
            weights *= self.damping
            weights += kept
        return weights[: len(graph.tags)]


class _Graph:
    """Tags, then users and resources, as nodes. An edge weighs as many as the shared assignments with both its ends."""

    def __init__(self, batch: Batch) -> None:
        if (uses := counts.corpus_size(batch).uses) > MOST_ASSIGNMENTS:
            raise InputError(
                f"folkrank holds its graph in memory and takes up to {MOST_ASSIGNMENTS:,} tag assignments. "
                f"This collection has {uses:,}: choose another method."
            )
        user_ids, resource_ids, tag_ids = batch.session.columns("methods/graph_assignments").values()
        about = resource_ids >= 0
        self.tags, tags = np.unique(tag_ids, return_inverse=True)
        self._contexts, nodes = np.unique(np.concatenate([user_ids, resource_ids[about]]), return_inverse=True)
        users, resources = np.split(nodes + len(self.tags), [len(tags)])
        self.size = len(self.tags) + len(self._contexts)
        self.sizes = {"user": len(counts.union([users])), "resource": len(counts.union([resources]))}
        starts = np.concatenate([tags, tags[about], users[about]], dtype=np.int32)
        ends = np.concatenate([users, resources, resources], dtype=np.int32)
        edges = sparse.csr_array((np.ones(len(starts)), (starts, ends)), shape=(self.size, self.size))
        self.transitions = edges + edges.T
        self.transitions.data /= self.transitions.sum(axis=0)[self.transitions.indices]

    def node_of(self, context_id: int) -> int | None:
        """Never 0, which is a tag's."""
        place = int(self._contexts.searchsorted(context_id))
        known = place < len(self._contexts) and self._contexts[place] == context_id
        return len(self.tags) + place if known else None
