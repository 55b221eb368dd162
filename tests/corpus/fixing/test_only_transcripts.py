"""With no layout named, `fix` either refuses and writes nothing, or changes nothing but transcripts."""

from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.common import sample
from toolkit import InputError, fix_corpus
from toolkit.files.corpus.layouts import LAYOUTS

# Each has an opening and a record. A name of a layout says that the file must be mended, if its keys are ids.
SHAPES = [
    ("plain", "", "{text}"),
    ("kaldi", "", "{key} {text}"),
    ("kaldi", "# made by a script\n", "{key}\t{text}"),
    ("timed", "", "{key} {n}.25 9.5 {text}"),
    ("jsonl", "", '{{"id": "{key}", "note": "{name}", "text": "{text}"}}'),
    ("filelist", "", "{key}|{text}"),
    ("table", "id\tspeaker\tsentence\n", "{key}\t{name}\t{text}"),
    ("table", "", 'text,id,speaker\n"{text}",{key},{name}'),
    ("table", "", "{n}.000\t9.500\t{text}"),
    ("srt", "", "{n}\n00:00:0{n},000 --> 00:00:09,000\n<i>{text}</i>\n"),
    ("vtt", "WEBVTT\n\nNOTE a note\n\n", "{key}\n00:0{n}.000 --> 00:09.000 align:start\n<v {name}>{text}\n"),
    ("stm", ";; a comment\n", "{key} A {name} {n}.25 9.50 <o,f0,male> {text}"),
    ("festival", "", '( {key} "{text}" )'),
    ("trn", "", "<s> {text} </s> ({key})"),
    ("stamped", "[ti:A title]\n", "[00:0{n}.50]{text}"),
    ("labelled", "", "Speaker {n}: {text}"),
    ("keywords", "", "{text} :2.0 #0.{n} @{key}"),
    (None, "", "{key}|{name}|EN|{text}|_ hh ah l ow _|0 7 8 7 9 0|1 4 1"),
    (None, "", "{key}|{text}|{name}"),
    (None, "", "{key};{name};{text}"),
    (None, "", "{key}: {text}"),
    (None, "", "{text} ({key})"),
    (None, "", "{key} 1 {n}.25 0.30 {name} 0.9"),
    (None, "", "SPEAKER {key} 1 {n}.25 0.30 <NA> <NA> {name} <NA> <NA>"),
    (None, "", "{key} /data/{name}.wav"),
    (None, "", "{key} {name} {n}.25 9.30"),
    (None, "", "{key}\t{name}\t{n}.25\t9.30\t{text}"),
    (None, "", "- id: {key}\n  text: {text}"),
    (None, "", '<seg id="{key}">{text}</seg>'),
    (None, "[Events]\n", "Dialogue: 0,0:00:0{n}.00,0:00:09.00,Default,{name},0,0,0,,{text}"),
]
NAMES = st.sampled_from(["alice", "bob", "Carol", "mary-ann", "José"])
IDS = ["utt_{n}", "utt{n}", "{name}-000{n}", "wavs/{name}{n}.wav", "BAC009S00{n}", "19-198-000{n}", "00000{n}"]
KEYS = [*IDS, "{name}-{letter}", "{name}_{letter}", "{name}.{letter}", "{n}"]
WORDS = st.lists(
    st.sampled_from(["good", "day", "we", "sold", "it's", "café", "boats", "text"]), min_size=3, max_size=6
)


def test_every_layout_is_tried():
    assert {layout for layout, _, _ in SHAPES} == {*LAYOUTS, None} - {"aishell3"}  # test_files.py mends its Chinese


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape[2])
@settings(max_examples=15)
@given(
    key=st.sampled_from(KEYS),
    rows=st.lists(st.tuples(NAMES, WORDS), min_size=1, max_size=5),
    end=st.sampled_from(["\n", "\r\n"]),
)
def test_fix_refuses_or_changes_only_transcripts(tmp_path, shape, key, rows, end):
    layout, opening, record = shape

    def saved(spell):
        fields = [{"n": n, "letter": "-abcde"[n], "name": name} for n, (name, _) in enumerate(rows, 1)]
        lines = [
            record.format(key=key.format(**own), text=spell(" ".join(words)), **own)
            for own, (_, words) in zip(fields, rows, strict=True)
        ]
        return (opening + "\n".join(lines) + "\n").replace("\n", end)

    folder, before = Path(mkdtemp(dir=tmp_path)), saved(lambda text: text.capitalize() + ".")
    (corpus := folder / "in").write_bytes(before.encode())
    try:
        fix_corpus(corpus, folder / "out", sample("wav2vec2"))
    except InputError:
        assert [*folder.iterdir()] == [corpus]
        assert not (layout and key in IDS)
    else:
        mended = saved(lambda text: text.upper().replace("É", "E"))
        assert (folder / "out").read_bytes().decode() in ((mended,) if layout and key in IDS else (mended, before))
