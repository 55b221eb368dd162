from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from toolkit.web.turns import Turns

AN_HOUR = 3_600


def served(turns):
    with turns.taken():
        return "served"


def test_a_request_waits_for_the_one_before_it():
    turns = Turns(AN_HOUR)
    with ThreadPoolExecutor() as pool:
        with turns.taken():
            second = pool.submit(served, turns)
            assert not wait([second], timeout=0.1).done
        assert second.result() == "served"


def test_a_slow_request_holds_up_nobody():
    turns = Turns(0.01)
    with ThreadPoolExecutor() as pool, turns.taken():
        assert pool.submit(served, turns).result(timeout=60) == "served"


def test_a_request_that_fails_gives_up_its_turn():
    turns = Turns(120)
    with pytest.raises(KeyError), turns.taken():
        raise KeyError
    with ThreadPoolExecutor() as pool:
        assert pool.submit(served, turns).result(timeout=60) == "served"
