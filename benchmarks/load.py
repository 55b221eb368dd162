"""Twenty visitors type, each against a vocab of their own, first alone and then during a corpus run.

python -m benchmarks.load
"""

import gzip
import json
import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from playwright.sync_api import Page

from benchmarks.harness import chromium, serving
from toolkit.files.model.samples import SAMPLES

VISITORS = 20
SECONDS = 30
PAUSE = 0.25  # between an answer and the next key

_HAN = [char for char in (SAMPLES / "han-tokens.txt").read_text("utf-8") if not char.isascii()]


class Visitor:
    """Makes the requests that the page's script makes. No two visitors give a character the same id."""

    def __init__(self, address: str, number: int) -> None:
        self.http = httpx.Client(base_url=address, timeout=60, trust_env=False)
        self.number, self.draw = number, random.Random(number)
        components = self.http.get("/config").json()["components"]
        self.component_of = {name: each["id"] for each in components for name in each["props"].get("server_fns") or ()}
        self.ids = {char: 1 + (position + number) % len(_HAN) for position, char in enumerate(_HAN)}
        vocab = "<unk> 0\n" + "".join(f"{char} {id}\n" for char, id in self.ids.items())
        (path,) = self.http.post("/gradio_api/upload", files={"files": ("tokens.txt", vocab.encode())}).json()
        self.state: dict[str, str] = {}
        self.ask(action="add-files", value=json.dumps([[path, "tokens.txt"]]))

    def ask(self, **request: str) -> str:
        body = {"session_hash": str(self.number), "component_id": self.component_of["answer"], "fn_name": "answer"}
        data = json.dumps({"state": self.state} | request)
        reply = self.http.post("/gradio_api/component_server/", json=body | {"data": data}).raise_for_status().json()
        self.state |= reply["changes"]
        return str(reply["html"])

    def press(self, line: str) -> float:
        started = time.perf_counter()
        self.state["text"] = line
        rows = self.ask()
        delay = time.perf_counter() - started
        shown = re.search(r'data-scheme="cjkchar".*?class="ids unseen">([^<]*)', rows, re.DOTALL)
        if not shown or shown[1].split() != [str(self.ids[char]) for char in line]:
            raise SystemExit(f"visitor {self.number} got a wrong answer for {line}")
        return delay

    def type(self) -> list[float]:
        delays, line, end = [], "", time.monotonic() + SECONDS
        time.sleep(self.draw.uniform(0, PAUSE))
        while time.monotonic() < end:
            line = (line if len(line) < 30 else "") + self.draw.choice(_HAN)
            delays.append(self.press(line))
            time.sleep(PAUSE)
        return delays


def start_corpus_run(page: Page, folder: Path) -> None:
    draw = random.Random(0)
    lines = "".join(f"{''.join(draw.choices(_HAN, k=12))} HELLO WORLD\n" for _ in range(50_000))
    (corpus := folder / "corpus.gz").write_bytes(gzip.compress(lines.encode()) * 120)
    page.get_by_role("tab", name="Corpus").click()
    page.set_input_files("#corpus input[type=file]", corpus)
    page.get_by_text("is read as").wait_for()
    page.click("#measure")
    page.get_by_text("lines so far").wait_for(timeout=120_000)


def report(label: str, visitors: list[Visitor]) -> None:
    with ThreadPoolExecutor(VISITORS) as pool:
        delays = [1_000 * delay for typed in pool.map(Visitor.type, visitors) for delay in typed]
    median, slow = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
    print(f"{label}: {len(delays):,} keys, all answered rightly; median {median:.0f} ms, 95th percentile {slow:.0f} ms")


def main() -> None:
    with (
        serving([sys.executable, "-m", "toolkit", "serve"]) as address,
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
    ):
        visitors = [Visitor(address, number) for number in range(VISITORS)]
        report("alone", visitors)
        (page := browser.new_page()).goto(address)
        page.locator("[data-scheme=g2p-en] [data-status]").first.wait_for()
        start_corpus_run(page, Path(folder))
        report("during a corpus run", visitors)
        print(f"the run was still going: {page.locator('.progress').inner_text().strip()}")


if __name__ == "__main__":
    main()
