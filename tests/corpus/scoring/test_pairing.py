"""No line is skipped or paired wrongly in silence, whatever the files' layouts."""

import gzip
import json
import subprocess

import pandas as pd
import pytest

from tests.common import ROOT, VOCABSCOPE
from toolkit import InputError, score

SAID = {"utt_1": "good day my friend", "utt_2": "so it is", "utt_3": "it is cold here"}
HEARD = {"utt_3": "it is gold here", "utt_2": "", "utt_1": "good day my friend"}
LAYOUTS = {
    "text": "{key} {text}",
    "tabs.txt": "{key}\t{text}",
    "list.txt": "wavs/{key}.wav|{text}",
    "a.trn": "{text} ({key})",
    "prompts": '( {key} "{text}" )',
    "nemo.json": '{{"audio_filepath": "/data/{key}.wav", "duration": 1.5, "text": "{text}"}}',
    "data.list": '{{"key": "{key}", "wav": "x/{key}.wav", "txt": "{text}"}}',
    "cuts.jsonl": '{{"id": "cut-{key}", "supervisions": [{{"id": "{key}", "text": "{text}"}}]}}',
    "voice.tsv": "someone\t{key}.mp3\t{text}",
    "a.csv": "{key},{text}",
}
HEADERS = {"voice.tsv": "client_id\tpath\tsentence\n", "a.csv": "id,text\n"}


def saved(folder, name, lines):
    folder.mkdir(exist_ok=True)
    path, table = folder / name, pd.DataFrame({"id": [*lines], "text": [*lines.values()]})
    if name == "folder":
        path.mkdir()
        for key, text in lines.items():
            (path / f"{key}.txt").write_text(text)
    elif name in LAYOUTS:
        rows = (LAYOUTS[name].format(key=key, text=text).strip() for key, text in lines.items())
        path.write_text(HEADERS.get(name, "") + "\n".join(rows) + "\n")
    elif name == "array.json":
        table.to_json(path, orient="records", indent=1)
    else:
        (table.to_parquet if name == "a.parquet" else table.to_excel)(path, index=False)
    return path


def counts(result):
    return result.steps[0].words, result.steps[0].errors, result.missing, result.extra


@pytest.mark.parametrize("name", [*LAYOUTS, "folder", "array.json", "a.parquet", "a.xlsx"])
@pytest.mark.parametrize("side", [0, 1])
def test_every_layout_is_paired_by_key_with_kaldi_text(tmp_path, name, side):
    names = (name, "text") if side else ("text", name)
    result = score(saved(tmp_path / "a", names[0], SAID), saved(tmp_path / "b", names[1], HEARD))
    assert (*counts(result), result.paired_by) == (11, 4, 0, 0, "key")


@pytest.mark.parametrize(
    ("references", "hypotheses", "expected", "notice"),
    [
        ("a b\nc d\ne f\n", "a b\n\ne f\n", (6, 2, 0, 0), None),
        ("a b\nc d\n", "\nc d\n", (4, 2, 0, 0), None),
        ("a b\nc d\n", "\n\n", (4, 4, 0, 0), None),
        ("go on\n\nso be it\n", "go on\nuh oh\nso be it\n", (5, 2, 0, 0), None),
        ("go on\nso be it\n\n\n", "go on\nso be it", (5, 0, 0, 0), None),
        ("\ufeffutt_1 a b\r\nutt_2 c d\r\n", "utt_2 c d\nutt_1 a b\n", (4, 0, 0, 0), None),
        ("utt_1 a b\nutt_2 c d\nutt_3 e\n", "utt_1\nutt_2\nutt_3 \n", (5, 5, 0, 0), None),
        ("utt_1\nutt_2\nutt_3 e\n", "utt_1 a\nutt_2 b\nutt_3 e\n", (1, 2, 0, 0), None),
        ("u1 a b\nu2 c d\n", "u2 c d\n", (4, 2, 1, 0), "no hypothesis, so its words count as errors: u1"),
        ("utt_1 a b\n", "utt_1 a b\nutt_2 c d\n", (2, 0, 0, 1), "no reference, so it is not scored: utt_2"),
        ("a.wav go on\nb.wav so be it\n", "b so be it\na go on\n", (5, 0, 0, 0), "without their extensions"),
        ("utt_1 go on\nutt_2 so be it\n", "go on\nso be it\n", (5, 0, 0, 0), "Only one side has keys"),
        ("0\ngo on\n1\nso be it\n2\nnow\n", "0\n\n1\nso be it\n2\n\n", (6, 3, 0, 0), None),
        ("0\ngo on\n1\nso be it\n2\nnow\n", "0\ngo on\n1\nso be it\n2\n", (6, 1, 1, 0), "no hypothesis"),
        ("utt_1 a\nutt_1 b\nutt_2 c\n", "utt_1 a\nutt_1 x\nutt_2 c\n", (3, 1, 0, 0), None),
        ("1\n00:00:01,000 --> 00:00:02,000\ngo\non\n", "go in\n", (2, 1, 0, 0), "not by their times"),
        ("utt_1\nutt_2\n", "utt_1 go on\nutt_2 so\n", (0, 3, 0, 0), "no words"),
        ("a go on\nb so be it\n", "a go on\nb so be at\n", (7, 1, 0, 0), "If these are keys"),
    ],
)
def test_awkward_files(write, references, hypotheses, expected, notice):
    result = score(write(references, "one"), write(hypotheses, "other"))
    assert counts(result) == expected
    assert [notice in each for each in result.caveats] == [True] * bool(notice)


@pytest.mark.parametrize(
    ("references", "hypotheses", "reason", "remedy"),
    [
        ("go on\nso be it\n", "go on\n", r"2 of the references \(one\) and 1 of the hypotheses \(other\)", None),
        ("utt_1 a\nutt_2 b\n", "", "and 0 of the hypotheses", None),
        ("utt_1 a b\nutt_2 c\n", "seg_1 a b\nseg_2 c\n", "No key of one is in other", {"by_position": True}),
        (
            "utt_1 a\nutt_2 b\n",
            "utt_1 a\nutt_1 b\n",
            "other, line 2: the key “utt_1” is on line 1",
            {"by_position": True},
        ),
        ("a go on\nb so be it\n", "b so be it\na go on\n", "If these are keys", {"layout": "kaldi"}),
        ("1 go on\n2 so be it\n", "2 so be it\n1 go on\n", "key", {"layout": "kaldi"}),
        ("a\nb\nc\n", '{"text": "a"}\n{"text": b}\n{"text": "c"}\n', "other, line 2: this record cannot be read", None),
    ],
)
def test_what_cannot_be_paired_is_refused_and_the_remedy_works(write, references, hypotheses, reason, remedy):
    files = write(references, "one"), write(hypotheses, "other")
    with pytest.raises(InputError, match=reason):
        score(*files)
    assert remedy is None or score(*files, **remedy).steps[0].errors == 0


def manifest(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("m.json", manifest({"text": "go on", "pred_text": ""}, {"pred_text": "so be at", "text": "so be it"})),
        ("m.jsonl", manifest({"hyp": "", "ref": "go on"}, {"hyp": "so be at", "ref": "so be it"})),
        ("t.csv", "id,hypothesis,reference\n1,,go on\n2,so be at,so be it\n"),
        ("t.csv", "Prediction;Ground truth\n;go on\nso be at;so be it\n"),
        ("t.tsv", "path\tsentence\tpred_text\na.wav\tgo on\nb.wav\tso be it\tso be at\n"),
        ("t.csv.gz", gzip.compress(b"ref,hyp\ngo on,\nso be it,so be at\n", mtime=0)),
    ],
)
def test_one_file_holds_both(write, name, content):
    assert counts(score(write(content, name))) == (5, 3, 0, 0)


@pytest.mark.parametrize("name", ["a.parquet", "a.xlsx"])
def test_one_binary_table_holds_both(tmp_path, name):
    table = pd.DataFrame({"reference": ["go on", "so be it"], "prediction": [None, "so be at"]})
    (table.to_parquet if name == "a.parquet" else table.to_excel)(tmp_path / name, index=False)
    assert counts(score(tmp_path / name)) == (5, 3, 0, 0)


def test_a_manifest_as_the_second_file_gives_its_predictions(write):
    both = write(manifest({"audio_filepath": "utt_1.wav", "text": "go on", "pred_text": "no on"}), "m.json")
    assert counts(score(write("utt_1 go on\n", "text"), both)) == counts(score(both, both)) == (2, 1, 0, 0)


def test_a_record_without_its_prediction_is_missing(write):
    result = score(write(manifest({"text": "a", "pred_text": "a"}, {"text": "b c"}), "m.json"))
    assert (counts(result), "line 2" in result.caveats[0]) == ((3, 2, 1, 0), True)


def test_the_parts_of_one_recording_are_told_apart_by_their_offsets(write):
    parts = [{"audio_filepath": "a.wav", "offset": at, "text": text} for at, text in enumerate(["go on", "so be it"])]
    assert counts(score(write(manifest(*parts), "a.json"), write(manifest(*parts[::-1]), "b.json"))) == (5, 0, 0, 0)


@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("numbers", ["id", ""])
def test_a_recording_outranks_the_number_of_its_row(tmp_path, kind, numbers):
    paths = []
    for lines in (SAID, HEARD):
        table = pd.DataFrame({numbers: range(3), "clip": [f"{key}.mp3" for key in lines], "text": [*lines.values()]})
        paths.append(path := tmp_path / f"{len(paths)}.{kind}")
        if kind == "jsonl":
            table.to_json(path, orient="records", lines=True)
        else:
            getattr(table, f"to_{kind}")(path, index=False)
    result = score(*paths)
    assert (*counts(result), result.pairing) == (11, 4, 0, 0, "3 lines, paired by keys such as “utt_1.mp3”")


@pytest.mark.parametrize(
    ("references", "hypotheses", "expected"),
    [
        ("id,path,text\n0,1.wav,go on\n1,2.wav,so be it\n", "id,text\n1,so be it\n0,go in\n", (5, 1, 0, 0)),
        (
            "id,path,text\n0,a.wav,go on\n1,a.wav,so be it\n",
            "id,path,text\n1,a.wav,so be it\n0,a.wav,go\n",
            (5, 1, 0, 0),
        ),
        ("text,length\ngo on,1.5\n,\nso be it,2\n", "text,length\ngo on,1.5\nso be it,1\n,\n", (5, 6, 0, 0)),
        (",sentence\n0,go on\n1,so be it\n", ",prediction\n1,so be at\n0,go on\n", (5, 1, 0, 0)),
        (",0\n0,go on now then\n1,so be it then\n", ",0\n1,so be at then\n0,go on now then\n", (8, 1, 0, 0)),
        ("start,end,text\n0,20,go on\n20,40,so\n", "start,end,text\n0,21,go on\n21,40,so\n", (3, 0, 0, 0)),
        ("ref,hyp\ngo on,go on\n# a remark\n# so be it,so be it\n", None, (6, 1, 0, 0)),
    ],
)
def test_awkward_tables(write, references, hypotheses, expected):
    assert counts(score(write(references, "a.csv"), hypotheses and write(hypotheses, "b.csv"))) == expected


def test_whisper_writes_each_recording_in_several_formats(write, tmp_path):
    (tmp_path / "out").mkdir()
    for key, text in HEARD.items():
        write(text + "\n", f"out/{key}.txt")
        write(
            "start\tend\ttext\n" + "".join(f"{at}\t9\t{word}\n" for at, word in enumerate(text.split())),
            f"out/{key}.tsv",
        )
    assert counts(score(saved(tmp_path, "text", SAID), tmp_path / "out")) == (11, 4, 0, 0)


@pytest.mark.parametrize("printed", [str.split, str])
def test_the_results_of_icefall(write, tmp_path, printed):
    rows = [
        f"{key}:\tref={printed(SAID[key])}\n{key}:\thyp={printed(HEARD[key])}\n{key}:\ttimestamp_hyp=[]\n"
        for key in SAID
    ]
    recogs = write("".join(rows), "recogs-test.txt")
    assert counts(score(recogs)) == counts(score(saved(tmp_path, "text", SAID), recogs)) == (11, 4, 0, 0)
    with pytest.raises(InputError, match="line 10: this record cannot be read"):
        score(write("".join(rows) + "utt_4:\tref=['cut\n", "recogs-cut.txt"))


def test_a_file_is_never_scored_against_itself(write):
    with pytest.raises(InputError, match="no hypotheses"):
        score(write("utt_1 go on\n", "text"))
    with pytest.raises(InputError, match="against itself"):
        score(write(manifest({"pred_text": "go on"}), "m.json"))
    path = write("said,written\ngo on,go in\nso be it,so be it\n", "t.csv")
    assert counts(score(path, column="said", hypothesis_column="written")) == (5, 1, 0, 0)


def test_files_in_the_wrong_order_are_noticed(write):
    hypotheses, references = write("go in\n", "test.hyp"), write("go on\n", "ref.txt")
    assert "wrong order" in score(hypotheses, references).caveats[0]
    assert score(references, hypotheses).caveats == []


def test_lines_in_memory():
    assert counts(score(iter(SAID.values()), ["good day my friend", None, "it is gold here"])) == (11, 4, 0, 0)
    assert counts(score(SAID, HEARD)) == counts(score(pd.Series(SAID), pd.Series(HEARD))) == (11, 4, 0, 0)
    assert counts(score(["go on"], [""])) == (2, 2, 0, 0)
    with pytest.raises(InputError, match="by position"):
        score(["go on", "so"], ["go on"])


def test_the_hypotheses_may_come_through_a_pipe(write):
    command = [*VOCABSCOPE, "score", write("utt_1 go on\nutt_2 so\n", "text"), "-", "--json"]
    done = subprocess.run(command, input=b"utt_2\nutt_1 go on\n", capture_output=True, cwd=ROOT, check=True)
    assert json.loads(done.stdout)["steps"][0]["errors"] == 1
