"""Writes a voice's prompts with their sure spoken forms, and with those that the user has chosen."""

from collections.abc import Mapping
from dataclasses import replace

from ...diagnosis.fixes.doubts import Doubt
from ...diagnosis.fixes.finishing import replaced
from ...diagnosis.speech.misreadings import Proofreader
from ...results import MISREADING
from .mended import Mended

_ROUNDS = 3  # A fix can uncover another misreading, as in **$5**.


def said_rightly(line: Mended, reader: Proofreader, settled: Mapping[str, str], may_change: bool) -> Mended:
    text, chosen = line.text, list[Doubt]()
    for number in range(_ROUNDS + 1):
        findings, fixes = reader.findings(text), []
        for misreading, doubt in findings if may_change and number < _ROUNDS else ():
            fix = misreading.fix
            if doubt and doubt.kind in settled and (fix := doubt.settled_as(settled[doubt.kind])):
                chosen.append(replace(doubt, is_settled=True))
                if misreading.span[1] == len(text) and text.endswith(".") and not fix.endswith("."):
                    fix += "."
            if fix:
                fixes.append((*misreading.span, fix))
        if not fixes:
            break
        text = replaced(text, fixes)
    return line._replace(
        text=text,
        causes=line.causes | {MISREADING} if text != line.text else line.causes,
        is_whole=line.is_whole and not findings,
        doubts=(*line.doubts, *chosen, *(doubt for _, doubt in findings if doubt)),
    )
