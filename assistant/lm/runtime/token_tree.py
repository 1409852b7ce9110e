"""The K/V cache as a tree of tokens: whatever was run once serves every sequence that starts with it.

To score "to the shop", "to the ship" and "to town" after "We went", a plain cache needs three passes. As a tree:

    (primer) - We - went - to -+- the -+- shop
                               |       +- ship
                               +- town

A token is run only if something comes after it, since its own probability is in its parent's distribution. So one
pass runs "We", "went", "to" and "the", or those of them that no earlier call has run.

The K/V buffers are flat, and each node that has been run holds a slot in them. Two things make that a tree. A token's
position is its depth, not its slot. And a mask lets it attend only to itself and its ancestors. Had "town" to be run
next, it would take slot 5 at position 4, and see every slot but that of "the":

    slot       0       1    2     3    4    5
    token    (primer)  We   went  to   the  town
    position   0       1    2     3    4    4
    town sees  yes     yes  yes   yes  no   yes
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from cachetools import LRUCache

from assistant.lm.runtime import layout
from assistant.lm.runtime.session import Floats, Session

Tokens = Sequence[int]

# Stands last in a branch for "the word ends here": the next token is any that cannot continue a word.
END = -1
# Attention reads every slot in use, so the branches that a pass does not need are dropped once they fill this many.
MOST_IDLE_SLOTS = 220
# The last used of them stay: prediction and correction take turns, and each has a context of its own.
KEPT_IDLE_SLOTS = 170
# Distributions kept for reuse, at 200 kB each: a sentence's worth.
KEPT_DISTRIBUTIONS = 64
_HEAD_BATCH_ROWS = KEPT_DISTRIBUTIONS // 2
# Keeps the logarithm of a probability finite.
_TINY = float(np.finfo(np.float32).tiny)


@dataclass(eq=False, slots=True)
class _Node:
    """One token, after the tokens on the way to it from the root."""

    token: int
    position: int
    children: dict[int, "_Node"] = field(default_factory=dict)
    # Both have a meaning once the token has been run. Until then `hidden` is None.
    slot: int = 0
    hidden: Floats | None = None
    # The number of the last call that needed it. It is never less than a child's, so children are dropped first.
    last_used: int = 0
    # Of the next tokens that have been asked about.
    log_probabilities: dict[int, float] = field(default_factory=dict)


_Path = list[_Node]


class TokenTree:
    """The tree of all the tokens in a session's K/V buffers. It scores sequences, and runs only their new tokens."""

    def __init__(self, session: Session, ends_word: Floats) -> None:
        """`ends_word` is 1 for each token that cannot continue a word, and 0 for the others."""
        self._session = session
        self._ends_word = ends_word
        self._root = _Node(END, position=0, hidden=session.primer_hidden)
        self._nodes_by_slot = [self._root]
        # A row for each slot, true at the slots of its node and that node's ancestors.
        self._visible = np.zeros((layout.SLOTS, layout.SLOTS), np.bool_)
        self._visible[0, 0] = True
        self._distributions: LRUCache[_Node, Floats] = LRUCache(KEPT_DISTRIBUTIONS)
        self._calls = 0
        # How many tokens have gone through the model in all: the measure of its work.
        self.tokens_run = 0

    def distribution(self, context: Tokens) -> Floats:
        """Returns the probability of each token after `context`."""
        path = _grow_path(self._root, context)
        self._run([path])
        _, distribution = next(self._distributions_of(path[-1:]))
        return distribution

    def score(self, context: Tokens, branches: Sequence[Tokens]) -> list[list[float]]:
        """Returns the log probability of each token of each branch after `context`, in one pass if they fit."""
        if not branches:
            return []
        trunk = _grow_path(self._root, context)
        # Each path has the node before each token of its branch.
        paths = [_grow_path(trunk[-1], branch[:-1]) for branch in branches]
        if len(set(trunk).union(*paths)) > layout.SLOTS:
            if len(branches) == 1:
                raise ValueError(f"A sequence may have {layout.SLOTS} tokens at most.")
            half = len(branches) // 2
            return self.score(context, branches[:half]) + self.score(context, branches[half:])
        self._run([trunk, *paths])
        self._note_log_probabilities(paths, branches)
        return [
            [node.log_probabilities[token] for node, token in zip(path, branch, strict=False)]
            for path, branch in zip(paths, branches, strict=True)
        ]

    def keep_only(self, context: Tokens) -> None:
        """Runs `context`, and drops everything else."""
        path = _grow_path(self._root, context)
        self._run([path])
        self._keep_only(set(path))

    def _note_log_probabilities(self, paths: Sequence[_Path], branches: Sequence[Tokens]) -> None:
        """Gives each node of a path the log probability of the token that follows it in that path's branch."""
        missing: dict[_Node, set[int]] = defaultdict(set)
        for path, branch in zip(paths, branches, strict=True):
            for node, token in zip(path, branch, strict=False):
                if token not in node.log_probabilities:
                    missing[node].add(token)
        for node, distribution in self._distributions_of(list(missing)):
            for token in missing[node]:
                # einsum, unlike dot, wakes no BLAS threads to compete with onnxruntime's for the cores.
                probability = np.einsum("i,i", distribution, self._ends_word) if token == END else distribution[token]
                node.log_probabilities[token] = float(np.log(probability + _TINY))

    def _run(self, paths: list[_Path]) -> None:
        """Runs the nodes that have no K/V yet, in one pass. Each path starts at the root or on an earlier path."""
        parents = {node: parent for path in paths for parent, node in itertools.pairwise(path)}
        self._calls += 1
        for node in parents:
            node.last_used = self._calls
        new = [node for node in parents if node.hidden is None]
        if not new:
            return
        self._make_room(parents, len(new))

        first = len(self._nodes_by_slot)
        end = first + len(new)
        for slot, node in enumerate(new, first):
            node.slot = slot
            self._visible[slot] = self._visible[parents[node].slot]
            self._visible[slot, slot] = True
        tokens = [node.token for node in new]
        positions = [node.position for node in new]
        states = self._session.run(tokens, positions, self._visible[first:end, :end])
        for node, hidden in zip(new, states, strict=True):
            node.hidden = hidden.copy()
        self._nodes_by_slot += new
        self.tokens_run += len(new)

    def _make_room(self, needed: Collection[_Node], new_count: int) -> None:
        """Drops the least recently used nodes, if too many are idle or the new ones would not fit.

        `needed` has all the nodes of this pass but the root, and `new_count` of them have no slot yet.
        """
        taken_slots = len(self._nodes_by_slot)
        idle_slots = taken_slots - 1 - (len(needed) - new_count)
        if idle_slots <= MOST_IDLE_SLOTS and taken_slots + new_count <= layout.SLOTS:
            return
        idle = [node for node in self._nodes_by_slot[1:] if node not in needed]
        idle.sort(key=lambda node: -node.last_used)
        spare_slots = layout.SLOTS - 1 - len(needed)
        self._keep_only({self._root, *needed, *idle[: min(KEPT_IDLE_SLOTS, spare_slots)]})

    def _keep_only(self, wanted: set[_Node]) -> None:
        """Drops the other nodes, and packs these into the first slots. `wanted` has the ancestors of each."""
        for node in wanted:
            node.children = {token: child for token, child in node.children.items() if child in wanted}
        for node in set(self._distributions) - wanted:
            del self._distributions[node]
        self._nodes_by_slot = [node for node in self._nodes_by_slot if node in wanted]

        old_slots = [node.slot for node in self._nodes_by_slot]
        count = len(old_slots)
        first_moved = next((slot for slot, old_slot in enumerate(old_slots) if slot != old_slot), count)
        self._session.move(old_slots[first_moved:], first_moved)
        visible = self._visible[np.ix_(old_slots, old_slots)]
        self._visible[:] = False
        self._visible[:count, :count] = visible
        for slot, node in enumerate(self._nodes_by_slot):
            node.slot = slot

    def _distributions_of(self, nodes: list[_Node]) -> Iterator[tuple[_Node, Floats]]:
        """Yields each node with the next token's distribution. The cached ones come first, before any is pushed out."""
        missing = [node for node in nodes if node not in self._distributions]
        for node in nodes:
            if node in self._distributions:
                yield node, self._distributions[node]
        for start in range(0, len(missing), _HEAD_BATCH_ROWS):
            batch = missing[start : start + _HEAD_BATCH_ROWS]
            rows = self._session.probabilities(np.array([node.hidden for node in batch]))
            for node, row in zip(batch, rows, strict=True):
                self._distributions[node] = row.copy()  # A view would keep its whole batch in memory.
                yield node, row


def _grow_path(start: _Node, tokens: Tokens) -> _Path:
    """Returns `start` and a node for each token below it, and adds those that are not in the tree yet."""
    path = [start]
    for token in tokens:
        parent = path[-1]
        if token not in parent.children:
            parent.children[token] = _Node(token, parent.position + 1)
        path.append(parent.children[token])
    return path
