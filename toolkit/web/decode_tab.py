"""The Decode tab: ids or tokens from a log, as text under each scheme."""

import gradio as gr

from toolkit import limits
from toolkit.diagnosis.fit import decoding_schemes
from toolkit.errors import InputError
from toolkit.files.log_line import unwrapped
from toolkit.results import Decoding
from toolkit.schemes import SCHEMES
from toolkit.web.html import render
from toolkit.web.session import Session, Visit, panel

LABEL = "Decode"

_MOST_LINES = 100


def build(session: Session) -> None:
    text = gr.Textbox(
        label="Ids or tokens",
        info="As in your log, one sequence a line: 1 2, [1, 2], tensor([1, 2]) or ▁HE LL O.",
        placeholder="tensor([129, 71, 19, 488])",
        lines=2,
        max_lines=8,
        elem_id="ids",
    )
    ctc = gr.Checkbox(label="CTC output: collapse repeats, then remove the blank", container=False, elem_id="ctc")
    session.live(LABEL, _view, [text, ctc], [panel(id="decode-results")])


def _view(visit: Visit, text: str, ctc: bool) -> str:
    limits.check_text(text := text or "", "The pasted text")
    lines = [line for line in unwrapped(text.split("\n")) if line.strip()]
    if len(lines) > _MOST_LINES:
        raise InputError(f"The page decodes {_MOST_LINES} lines at a time. For more, use `vocabscope decode`.")
    fitting = decoding_schemes(visit.files())
    alike: dict[tuple[object, ...], tuple[list[str], list[Decoding] | str]] = {}
    for name in dict.fromkeys([*fitting, *SCHEMES]) if lines else ():
        try:
            results = [visit.tokenizer(name).decode(line, ctc) for line in lines]
            key = tuple((result.detokenized, *result.tokens) for result in results)
            alike.setdefault(key, ([], results))[0].append(name)
        except InputError as error:
            alike.setdefault((str(error),), ([], str(error)))[0].append(name)
    return render("decode.html", groups=list(alike.values()), fitting=fitting, uses_samples=visit.uses_samples)
