"""Keystroke to paint against a page that echoes one word, and the time until a large vocab is usable.

python -m benchmarks.page [LARGE_VOCAB]
"""

import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serving
from toolkit.files.model.samples import SAMPLES

LINE = "打開台灯，谢谢 and play Hello, "
SENTENCE = "Please turn on the kitchen lights for me, and after that you can play "
VOICE_LINE = "Turn on the lamp and play "
ENDINGS = ["world peace", "Adele today", "jazz at ten", "rain sounds", "Queen's hit", "film scores"]

_ECHO = """
import gradio as gr
with gr.Blocks() as page:
    text, shown = gr.Textbox(elem_id="text"), gr.HTML("<p>ready</p>", elem_id="results")
    live = dict(queue=False, trigger_mode="always_last", show_progress="hidden")
    text.change(lambda line: f"<p>{len(line)}</p>", text, shown, **live)
page.launch(run_history=False, ssr_mode=False)
"""
# The timer runs after the frame that follows the change, which is when that frame has been painted.
# Only the content is watched, because Gradio marks its box as pending before the answer has come.
# A typed space may change no more than a span.
_WATCH = """() => {
  window.delay = new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }).observe(document.querySelector("#results .html-container") ?? document.querySelector("#results"),
      { childList: true, characterData: true, attributeFilter: ["data-span"], subtree: true });
  }, { once: true }));
}"""


def opened(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 900})
    page.goto(address)
    page.fill("#text textarea", LINE)
    page.wait_for_timeout(3_000)
    page.wait_for_selector("[data-loading]", state="detached")
    return page


def keystrokes(page: Page, line: str, ending: str) -> list[float]:
    """Types a new ending, so that no line comes twice. On average the sentence has 75 characters, and the others 30."""
    delays = []
    page.bring_to_front()
    page.fill("#text textarea", line)
    page.wait_for_timeout(500)
    for key in ending:
        page.evaluate(_WATCH)
        page.keyboard.press(key)
        delays.append(page.evaluate("window.delay"))
        page.wait_for_timeout(150)
    return delays


def seconds_until_usable(page: Page, vocab: Path) -> float:
    started = time.perf_counter()
    page.set_input_files("#files input[type=file]", vocab)
    page.locator(f'[data-model="{vocab.name}"] [data-status]').first.wait_for()
    return time.perf_counter() - started


def main() -> None:
    with (
        serving([sys.executable, "-c", _ECHO]) as echo,
        serving([sys.executable, "-m", "toolkit", "serve"]) as ours,
        chromium() as browser,
    ):
        pages = {"echo": opened(browser, echo), "vocabscope": opened(browser, ours)}
        pages["sentence"] = opened(browser, ours)
        pages["piper"] = voice = opened(browser, ours)
        voice.set_input_files("#files input[type=file]", SAMPLES / "piper-voice.onnx.json")
        voice.locator("[data-scheme=piper] [data-status]").first.wait_for()
        delays: dict[str, list[float]] = {name: [] for name in pages}
        for ending in ENDINGS:
            for name, page in pages.items():
                delays[name] += keystrokes(page, {"piper": VOICE_LINE, "sentence": SENTENCE}.get(name, LINE), ending)
        drawn = "".join(pages["sentence"].locator(".source").all_inner_texts())
        if drawn != (SENTENCE + ENDINGS[-1]).replace(" ", ""):
            sys.exit(f"Only this part of the sentence was drawn: {drawn}")
        for name in pages:
            median = statistics.median(delays[name])
            print(f"{name}: {median:.0f} ms; {median / statistics.median(delays['echo']):.2f}× the echo page")
        for vocab in map(Path, sys.argv[1:]):
            print(f"{vocab.name}: usable after {seconds_until_usable(pages['vocabscope'], vocab):.2f} s")


if __name__ == "__main__":
    main()
