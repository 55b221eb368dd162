"""The rule FSTs that rewrite numbers and dates before a voice of sherpa-onnx reads a text."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ... import limits
from ...errors import InputError
from ...files.source import Source
from ...messages import message
from ...pipeline.aligned import Aligned
from ...pipeline.settings import Setting
from ...pipeline.steps.child_process import ChildProcess

RULE_FSTS = Setting(
    "rule-fsts",
    "text",
    "",
    message("voice-set-fsts", "Run these FSTs of the model first, in this order. Separate their names by commas."),
)

_SECONDS = 5
_child = ChildProcess(Path(__file__).with_name("fst_child.py"))
_failed: set[str] = set()  # the digests of files that gave no answer, so that they delay nobody again


def named(setting: str, rules: Sequence[Source]) -> list[Source]:
    by_name = {rule.name: rule for rule in rules}
    names = [name.strip().rpartition("/")[2] for name in setting.split(",") if name.strip()]
    for name in (name for name in names if name not in by_name):
        problem = message(
            "fst-absent",
            "The model has no rule FST {name!q} of at most {megabytes} MB. Put that file in the voice's folder, or "
            "correct the setting rule-fsts.",
            name=name,
            megabytes=limits.RULE_FST_BYTES // limits.MB,
        )
        raise InputError(problem)
    return [by_name[name] for name in names]


def rewritten(text: Aligned, rules: Sequence[Source]) -> Aligned:
    for rule in rules:
        text = text.rewritten(_applied(rule, text.text))
    return text


def advice(digits: str, rules: Sequence[Source]) -> str | None:
    """Only if the files turn these digits into something else. The general rule for numbers must come last."""
    ordered = sorted(rules, key=lambda rule: "number" in rule.name)
    with suppress(InputError):
        if (reading := rewritten(Aligned.of(digits), ordered).text) and not any(map(str.isdecimal, reading)):
            return message(
                "fst-advice",
                "sherpa-onnx skips {text!q}, because no rule FST is named. With `--tts-rule-fsts={files}`, these "
                "digits alone are read as {reading!q}. To try that here, set rule-fsts to the same names.",
                text=digits,
                files=",".join(rule.name for rule in ordered),
                reading=reading,
            )
    return None


def _applied(rule: Source, text: str) -> str:
    reply = None if rule.sha256 in _failed else _child.ask([_SECONDS, text, rule.sha256, None])
    if reply is False:
        reply = _child.ask([_SECONDS, text, rule.sha256, base64.b64encode(rule.data).decode()])
    if not isinstance(reply, str):
        _failed.add(rule.sha256)
        problem = message(
            "fst-fails",
            "this rule FST is damaged, or needs over {seconds} seconds. Download it again, or do not name it.",
            seconds=_SECONDS,
        )
        raise rule.error(problem)
    return reply
