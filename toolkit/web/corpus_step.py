"""A step's run over the corpus, as one visitor sees it: going, finished, out of date or gone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from ..api.coverage import Corpus
from ..errors import InputError
from . import corpus_run, storage
from .corpus_run import CorpusRun
from .html import render
from .visit import Action, Download, Visit

_FIRST_LINES, _FIRST_BATCHES = 20_000, 8


@lru_cache(maxsize=2)  # Each key that is typed into a step asks for them.
def first_transcripts(corpus: Corpus, layout: str | None, column: str | None) -> list[str]:
    batches = islice(corpus.batches(layout, column), _FIRST_BATCHES)
    return [*islice(chain.from_iterable(batch.records().texts for batch in batches), _FIRST_LINES)]


@dataclass(frozen=True)
class CorpusStep:
    name: str
    inputs: Callable[[Visit], object]  # all that the result depends on

    def start(self, visit: Visit, work: Callable[[CorpusRun], object]) -> None:
        """`work` runs in the background. It returns the result, and leaves its files in the run's folder."""
        corpus_run.discard(visit.get(self._key))
        visit.forget([self._key])
        visit.set(self._key, corpus_run.start(self.inputs(visit), work))

    def current(self, visit: Visit) -> CorpusRun | None:
        """The last run, unless the page's inputs have changed since."""
        run = self.last(visit)
        try:
            return run if run and not visit.expired and run.inputs == self.inputs(visit) else None
        except InputError:
            return None

    def view(self, visit: Visit, label: str, finished: Callable[[Any], str], command: str = "") -> str:
        """Draws the step's button, and under it the progress or the result. `finished` draws the result."""
        run, is_current = self.last(visit), self.current(visit) is not None
        if run and run.is_going and not is_current:
            run.cancelled = True
        return render(
            "corpus_step.html",
            visit=visit,
            name=self.name,
            label=label,
            command=command,
            run=run,
            was_run=bool(visit.get(self._key)),
            is_current=is_current,
            result=finished(run.result) if run and run.result and is_current else None,
        )

    @property
    def actions(self) -> dict[str, Action]:
        """`download-NAME` takes the name of a file in the run's folder."""
        return {f"cancel-{self.name}": self._cancel, f"download-{self.name}": self._download}

    @property
    def _key(self) -> str:
        return f"run/{self.name}"

    def last(self, visit: Visit) -> CorpusRun | None:
        """The last run, even if it is out of date."""
        return corpus_run.named(visit.get(self._key))

    def _cancel(self, visit: Visit, _: str) -> None:
        if (run := self.last(visit)) and run.is_going:
            run.cancelled = True

    def _download(self, visit: Visit, name: str) -> Download | None:
        """Gives None if the result has expired or is out of date. The view then says so."""
        paths = run.folder.glob("*") if (run := self.current(visit)) else ()
        return next((Download(name, address=storage.address(path)) for path in paths if path.name == name), None)
