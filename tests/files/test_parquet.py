import pyarrow as pa
import pyarrow.parquet as pq
import pytest

TEXTS = ["你好", None, "打開", "你\n好", "", "開"]


@pytest.fixture
def shard(tmp_path):
    def shard(name="sentence", texts=TEXTS, **others):
        audio = [{"bytes": bytes([row]) * 500, "path": f"{row}.wav"} for row in range(len(texts))]
        path = tmp_path / "train.parquet"
        pq.write_table(pa.table({"audio": audio, **others, name: texts}), path, row_group_size=4, compression="none")
        return path

    return shard


def measured(cli, path, *flags):
    return cli("coverage", path, "--scheme=cjkchar", "--jobs=1", "--json", *flags)


@pytest.mark.parametrize("name", ["text", "sentence", "transcription", "normalized_text"])
@pytest.mark.parametrize("texts", [TEXTS, pa.array(TEXTS).dictionary_encode(), pa.array(TEXTS, pa.large_string())])
def test_lines_are_rows(cli, shard, name, texts):
    (report,) = measured(cli, shard(name, texts, client_id=[*"abcdef"])).json
    assert (report["lines"], report["empty_records"], report["corpus"]["column"]) == (4, 2, name)
    assert [example["line"] for example in report["oov"][0]["examples"]] == [3, 6]


def test_the_audio_is_never_read(cli, shard):
    path = shard()
    audio = pq.read_metadata(path).row_group(0).column(0)
    with path.open("r+b") as file:
        file.seek(5)
        file.write(b"\xff" * (audio.total_compressed_size - 1))
    with pytest.raises((OSError, pa.ArrowException)):
        pq.read_table(path)
    assert measured(cli, path, "--jobs=2").json[0]["lines"] == 4


def test_a_column_with_another_name_must_be_chosen(cli, shard):
    path = shard("said")
    for flags in ((), ("--column", "audio")):
        assert "columns of text: said" in measured(cli, path, *flags).err
    assert measured(cli, path, "--column", "said").json[0]["lines"] == 4


def test_a_truncated_file_is_refused(cli, shard, write):
    assert "truncated" in measured(cli, write(shard().read_bytes()[:-20], "cut.parquet")).err


def test_text_may_start_like_parquet(cli, write):
    assert measured(cli, write("PAR1\n你好\n")).json[0]["lines"] == 2


@pytest.mark.parametrize("encode", [pa.array, lambda texts: pa.array(texts).dictionary_encode()])
def test_fix_changes_only_the_text(cli, shard, tmp_path, encode):
    path = shard(texts=encode(["打開", None, "你好 ", "你☃ж", "", "開", "ж"]))
    kept, rejects = tmp_path / "kept.parquet", tmp_path / "rejects.parquet"
    done = cli("fix", path, kept, "--rejects", rejects, "--scheme=cjkchar", "--jobs=1", "--json")
    assert (done.json[0]["lines_fixed"], done.json[0]["lines_rejected"]) == (2, 2)
    rows = pq.read_table(path).to_pylist()
    assert pq.read_table(rejects).to_pylist() == [rows[3], rows[6]]
    assert pq.read_table(kept).to_pylist() == [
        rows[0] | {"sentence": "打开"},
        *rows[1:3],
        rows[4],
        rows[5] | {"sentence": "开"},
    ]
    assert pq.read_schema(kept) == pq.read_schema(path)
    assert pq.read_metadata(kept).num_row_groups == 2


def test_a_failed_fix_leaves_no_file(cli, shard, tmp_path):
    path = shard(texts=["", " "])
    assert cli("fix", path, tmp_path / "out.parquet", "--scheme=cjkchar", "--jobs=1").status == 2
    assert [*tmp_path.iterdir()] == [path]
