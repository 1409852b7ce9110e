"""The K/V cache as a tree of tokens: whatever was run once serves every sequence that starts with it."""

import itertools
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from assistant.lm.neural import layout
from assistant.lm.neural.session import Floats, Session

Tokens = Sequence[int]

# Stands last in a branch for "the word ends here": the next token is any that cannot continue a word.
END = -1
# Attention reads every slot in use, so old branches are dropped once they fill this many.
MOST_IDLE_SLOTS = 220
# The last used of them stay: prediction and correction take turns, and each has a context of its own.
KEPT_IDLE_SLOTS = 170
# Distributions kept for reuse, at 200 kB each: a sentence's worth.
KEPT_DISTRIBUTIONS = 64
_TINY = float(np.finfo(np.float32).tiny)


@dataclass(eq=False, slots=True)
class _Node:
    token: int
    position: int
    children: dict[int, "_Node"] = field(default_factory=dict)
    slot: int = 0
    used: int = 0  # Never less than any child's.
    hidden: Floats | None = None  # None until the token is run
    log_probabilities: dict[int, float] = field(default_factory=dict)  # of the next tokens asked about


class TokenTree:
    def __init__(self, session: Session, ends_word: Floats) -> None:
        """`ends_word` is 1 for each token that cannot continue a word, and 0 for the others."""
        self._session = session
        self._ends_word = ends_word
        self._root = _Node(END, 0, hidden=session.primer_hidden)
        self._running = [self._root]  # by slot
        self._visible = np.zeros((layout.SLOTS, layout.SLOTS), np.bool_)
        self._visible[0, 0] = True
        self._distributions: OrderedDict[_Node, Floats] = OrderedDict()
        self._calls = self.tokens_run = 0

    def distribution(self, context: Tokens) -> Floats:
        """The probability of each token after `context`."""
        path = self._path(self._root, context)
        self._run([path])
        return next(self._distributions_of(path[-1:]))[1]

    def score(self, context: Tokens, branches: Sequence[Tokens]) -> list[list[float]]:
        """The log probability of each token of each branch after `context`, in one pass if they fit."""
        if not branches:
            return []
        trunk = self._path(self._root, context)
        paths = [self._path(trunk[-1], branch[:-1]) for branch in branches]
        if len(set(trunk).union(*paths)) > layout.SLOTS:
            if len(branches) == 1:
                raise ValueError(f"A sequence may have {layout.SLOTS} tokens at most.")
            half = len(branches) // 2
            return self.score(context, branches[:half]) + self.score(context, branches[half:])
        self._run([trunk, *paths])

        asked: dict[_Node, set[int]] = {}
        for path, branch in zip(paths, branches, strict=True):
            for node, token in zip(path, branch, strict=False):
                if token not in node.log_probabilities:
                    asked.setdefault(node, set()).add(token)
        for node, row in self._distributions_of(list(asked)):
            for token in asked[node]:
                # einsum, unlike dot, wakes no BLAS threads to fight onnxruntime's for the cores.
                chance = np.einsum("i,i", row, self._ends_word) if token == END else row[token]
                node.log_probabilities[token] = float(np.log(chance + _TINY))
        return [
            [node.log_probabilities[token] for node, token in zip(path, branch, strict=False)]
            for path, branch in zip(paths, branches, strict=True)
        ]

    def keep_only(self, context: Tokens) -> None:
        self._run([path := self._path(self._root, context)])
        self._keep_only(set(path))

    @staticmethod
    def _path(start: _Node, tokens: Tokens) -> list[_Node]:
        path = [start]
        for token in tokens:
            parent = path[-1]
            if token not in parent.children:
                parent.children[token] = _Node(token, parent.position + 1)
            path.append(parent.children[token])
        return path

    def _run(self, paths: list[list[_Node]]) -> None:
        """Runs the nodes that have no K/V yet. Each path starts at the root or on an earlier path."""
        parents = {node: parent for path in paths for parent, node in itertools.pairwise(path)}
        self._calls += 1
        for node in parents:
            node.used = self._calls
        new = [node for node in parents if node.hidden is None]
        if not new:
            return
        idle = len(self._running) - 1 - (len(parents) - len(new))
        if idle > MOST_IDLE_SLOTS or len(self._running) + len(new) > layout.SLOTS:
            others = sorted((node for node in self._running[1:] if node not in parents), key=lambda node: -node.used)
            self._keep_only({self._root, *parents, *others[: min(KEPT_IDLE_SLOTS, layout.SLOTS - 1 - len(parents))]})

        first, end = len(self._running), len(self._running) + len(new)
        for slot, node in enumerate(new, first):
            node.slot = slot
            self._visible[slot] = self._visible[parents[node].slot]
            self._visible[slot, slot] = True
        tokens, positions = [node.token for node in new], [node.position for node in new]
        states = self._session.run(tokens, positions, self._visible[first:end, :end])
        for node, hidden in zip(new, states, strict=True):
            node.hidden = hidden.copy()
        self._running += new
        self.tokens_run += len(new)

    def _keep_only(self, wanted: set[_Node]) -> None:
        for node in wanted:
            node.children = {token: child for token, child in node.children.items() if child in wanted}
        self._distributions = OrderedDict(item for item in self._distributions.items() if item[0] in wanted)
        self._running = [node for node in self._running if node in wanted]
        slots = [node.slot for node in self._running]
        first_moved = next((index for index, slot in enumerate(slots) if index != slot), len(slots))
        self._session.move(slots[first_moved:], first_moved)
        visible = self._visible[np.ix_(slots, slots)]
        self._visible[:] = False
        self._visible[: len(slots), : len(slots)] = visible
        for slot, node in enumerate(self._running):
            node.slot = slot

    def _distributions_of(self, nodes: list[_Node]) -> Iterator[tuple[_Node, Floats]]:
        missing = [node for node in nodes if node not in self._distributions]
        for node in nodes:
            if node in self._distributions:
                self._distributions.move_to_end(node)
                yield node, self._distributions[node]
        for start in range(0, len(missing), KEPT_DISTRIBUTIONS // 2):
            batch = missing[start : start + KEPT_DISTRIBUTIONS // 2]
            rows = self._session.probabilities(np.array([node.hidden for node in batch]))
            for node, row in zip(batch, rows, strict=True):
                self._distributions[node] = row.copy()
                if len(self._distributions) > KEPT_DISTRIBUTIONS:
                    self._distributions.popitem(last=False)
                yield node, row
