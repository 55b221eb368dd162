"""The corpus functions give the same results on a Dask cluster, whose workers are other processes."""

import pytest

from tests.common import generated_lines, sample
from toolkit import fix_corpus, measure_coverage
from toolkit.files.corpus import in_memory

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def executor():
    from distributed import Client, LocalCluster

    addresses = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # Even with no dashboard, the scheduler has a small HTTP server, which must stay on the loopback address too.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **addresses) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


@pytest.mark.parametrize("is_file", [False, True])
def test_a_cluster_gives_the_same_results(executor, is_file, write, tmp_path, monkeypatch):
    monkeypatch.setattr(in_memory, "_BLOCK_LINES", 10)  # There are more batches than can be under way at once.
    lines, tokenizer = generated_lines(200), sample("wav2vec2")
    corpus = write("\n".join(lines), "corpus.txt") if is_file else lines

    def results(name, executor):
        options = {"layout": "plain", "executor": executor}
        coverage = measure_coverage(corpus, [tokenizer], **options).as_json()
        fixes = fix_corpus(corpus, tmp_path / name, tokenizer, **options).as_json()
        assert coverage[0]["lines_affected"] and fixes["lines_fixed"]
        return coverage, fixes, (tmp_path / name).read_bytes()

    assert results("there", executor) == results("here", None)
