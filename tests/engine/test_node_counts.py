"""Any change to the search or to a network shows here. One that is meant needs a match."""

import pytest

from boardgames.tak import Tak
from boardgames.tak.engine.searcher import Limits, Searcher

OPENING = ["b2", "a1", "Sb1", "c2"]
DEPTH = 8
NODES = {3: 1715, 4: 940, 5: 3504, 6: 10165, 7: 8352, 8: 20286}


@pytest.mark.parametrize("size", NODES)
def test_a_fixed_search_takes_the_same_nodes(size):
    state = Tak(size=size).start()
    for move in OPENING:
        state = state.apply(move)
    searcher = Searcher.with_shipped_network(state.game)
    list(searcher.deepen(state, Limits(depth=DEPTH)))
    assert searcher.search.nodes == NODES[size]
