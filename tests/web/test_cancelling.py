import gradio as gr

from toolkit.web.cancelling import Runs


def started(*views):
    runs = Runs()
    run, _ = runs.begin("")
    return runs, run, runs.follow(run, (view for view in views))


def test_no_progress_is_shown_after_cancelling():
    runs, run, shown = started("10%", "20%", "report")
    assert next(shown) == "10%"
    notice = runs.cancel(run)
    assert "Cancelled." in notice
    assert list(shown) == [notice]


def test_a_run_cancelled_while_it_waits_does_no_work():
    runs, work = Runs(), ["report"]
    run, _ = runs.begin("")
    notice = runs.cancel(run)
    assert list(runs.follow(run, (work.pop() for _ in range(1)))) == [notice]
    assert work == ["report"]


def test_a_replaced_run_leaves_the_page_to_the_new_one():
    runs, run, shown = started("10%", "20%")
    next(shown)
    runs.cancel(run)
    runs.begin(run)
    assert list(shown) == [gr.skip()]


def test_cancelling_too_late_keeps_the_report():
    runs, run, shown = started("10%", "report")
    assert list(shown) == ["10%", "report"]
    assert runs.cancel(run) == gr.skip()
