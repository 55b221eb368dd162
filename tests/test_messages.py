"""Messages can be extracted and translated, and they cross processes."""

import io
import pickle
from collections import defaultdict
from gettext import GNUTranslations
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo

import toolkit
from tests.common import sample
from toolkit.messages import message, plural, rendered

KEYWORDS = {"message": ((1, "c"), 2), "plural": ((1, "c"), 2, 3)}


def german(*entries):
    catalog = Catalog("de")
    for code, english, translation in entries:
        catalog.add(english, translation, context=code)
    write_mo(file := io.BytesIO(), catalog)
    return GNUTranslations(io.BytesIO(file.getvalue()))


def test_no_code_has_two_templates():
    templates = defaultdict(set)
    for _, _, template, _, code in extract_from_dir(Path(toolkit.__file__).parent, keywords=KEYWORDS):
        templates[code].add(template)
    assert templates["advice-write"] == {"Write {fix!q}."}
    assert {code: found for code, found in templates.items() if len(found) > 1} == {}


def test_a_pickled_message_renders_with_its_nested_ones():
    lines = plural("lines", "{count:,} line", "{count:,} lines", 2)
    copy = pickle.loads(pickle.dumps(message("lost", "{text!q} is lost in {lines}.", text="{a}", lines=lines)))
    language = german(
        ("lost", "{text!q} is lost in {lines}.", "In {lines} fehlt {text!q}."),
        ("lines", ("{count:,} line", "{count:,} lines"), ("{count:,} Zeile", "{count:,} Zeilen")),
    )
    assert (copy, copy.code) == ("“{a}” is lost in 2 lines.", "lost")
    assert rendered(copy, language) == "In 2 Zeilen fehlt “{a}”."


def test_a_problem_is_translated_sentence_by_sentence():
    language = german(
        ("fix-case", "{text} is in the wrong case for this model.", "{text} ist falsch geschrieben."),
        ("advice-write", "Write {fix!q}.", "Schreiben Sie {fix!q}."),
    )
    (problem,) = sample("bpe").encode("love").problems
    assert rendered(problem.message, language) == "“love” ist falsch geschrieben. Schreiben Sie “LOVE”."
