"""Messages can be extracted and translated, and they cross processes."""

import io
import pickle
import re
from collections import defaultdict
from gettext import GNUTranslations
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

import toolkit
from tests.common import sample
from toolkit.messages import message, plural, rendered
from toolkit.translation import CATALOGS

PLACEHOLDER = re.compile(r"\{\w[^{}]*\}|%\(\w+\)s")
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


def test_every_message_has_its_chinese_with_the_same_placeholders():
    with (CATALOGS / "zh.po").open("rb") as file:
        chinese = {(each.context, as_tuple(each.id)[0]): as_tuple(each.string)[0] for each in read_po(file) if each.id}
    sources = [("**.py", "python"), ("**.html", "jinja2")]
    keywords = KEYWORDS | {"_": None, "ngettext": (1, 2)}
    found = extract_from_dir(CATALOGS.parent, sources, {"**.html": {"silent": "false"}}, keywords)
    english = {(code, as_tuple(text)[0]): as_tuple(text)[-1] for _, _, text, _, code in found}
    assert english.keys() - {key for key, text in chinese.items() if text} == set()
    assert chinese.keys() - english.keys() == set()
    assert [
        key for key in english if set(PLACEHOLDER.findall(english[key])) != set(PLACEHOLDER.findall(chinese[key]))
    ] == []


def as_tuple(text):
    return (text,) if isinstance(text, str) else tuple(filter(None, text))
