"""One-click examples for the Vocab, Keywords and Decode tabs. A lesson is shown only while its example is untouched."""

from collections.abc import Mapping
from typing import NamedTuple

from ..messages import message
from ..models.opening import Member
from .html import render
from .uploads import Home, Upload, new_id
from .visit import Action, Visit
from .workspace import SAMPLES, Workspace


class Story(NamedTuple):
    tab: str
    label: str
    lesson: str
    state: Mapping[str, str] = {}
    vocab: str = ""  # the text of a tokens.txt, which becomes a model


def _listing(scheme: str, *lines: str) -> dict[str, str]:
    return {f"{SAMPLES.id}:keyword-scheme": scheme, "keywords": "\n".join(lines)}


def _log(scheme: str, ids: str, is_ctc: bool) -> dict[str, str]:
    return {f"{SAMPLES.id}:decode-scheme": scheme, "ids": ids, f"{SAMPLES.id}:ctc": str(is_ctc).lower()}


def _tokens_file(characters: str, line_end: str) -> str:
    return "".join(f"{token} {id}{line_end}" for id, token in enumerate(["<blk>", "<unk>", *characters]))


STORIES = {
    "duplicate": Story(
        "vocab",
        message("story-duplicate", "A vocab that will not load"),
        message(
            "story-duplicate-lesson",
            "Someone appended 灯, which the vocab already had, and now the Python loader of sherpa-onnx stops at line"
            " 10.",
        ),
        vocab=_tokens_file("打开关闭台灯空灯", "\n"),
    ),
    "windows": Story(
        "vocab",
        message("story-windows", "Saved on Windows"),
        message(
            "story-windows-lesson",
            "The editor put an invisible byte order mark before <blk>, so sherpa-onnx reads the blank under another "
            "name.",
        ),
        vocab="\ufeff" + _tokens_file("打开关闭台灯空调", "\r\n"),
    ),
    "wake-word": Story(
        "keywords",
        message("story-wake-word", "A wake word that never fires"),
        message(
            "story-wake-word-lesson",
            "The line is usable, but the surname 曾 is read céng instead of zēng, so the model waits for the wrong "
            "sound.",
        ),
        _listing("ppinyin", "曾小贤 @曾小贤"),
    ),
    "hotword": Story(
        "keywords",
        message("story-hotword", "A hotword that boosts the wrong word"),
        message(
            "story-hotword-lesson",
            "The vocab lacks the traditional character 倫, so sherpa-onnx leaves it out and boosts another name, 周杰.",
        ),
        _listing("hotwords", "周杰倫 :2.0", "语音识别 :2.0"),
    ),
    "ctc": Story(
        "decode",
        message("story-ctc", "CTC ids from a log"),
        message(
            "story-ctc-lesson",
            "Ten frames become three characters: repeats collapse, but the blank (id 0) between the two 谢 keeps both.",
        ),
        _log("cjkchar+bpe", "tensor([0, 4034, 4034, 0, 4034, 0, 0, 2946, 2946, 0])", is_ctc=True),
    ),
    "wrong-vocab": Story(
        "decode",
        message("story-wrong-vocab", "The right ids with the wrong vocab"),
        message(
            "story-wrong-vocab-lesson",
            "These ids mean 谢谢你 in the sample of cjkchar+bpe, but another vocab turns them into nonsense with no "
            "error.",
        ),
        _log("cjkchar", "[4034, 4034, 2946]", is_ctc=False),
    ),
}


def view(visit: Visit, tab: str) -> str:
    if _has_own_files(visit):
        return ""
    offered = {name: story for name, story in STORIES.items() if story.tab == tab}
    story = offered.get(visit.get("story"))
    return render("stories.html", stories=offered, lesson=story and _is_untouched(visit, story) and story.lesson)


def _has_own_files(visit: Visit) -> bool:
    return any(upload.id != visit.get("story-file") for upload in visit.workspace.uploads)


def _is_untouched(visit: Visit, story: Story) -> bool:
    uploads = visit.workspace.uploads
    if visit.expired or bool(uploads) != bool(story.vocab):
        return False
    if story.vocab:
        return not (uploads[0].role or uploads[0].member.encoding or visit.choice("scheme"))
    chosen = [*visit.under("list:").values(), *visit.under(visit.key("row/")).values()]
    return not any(chosen) and all(visit.get(key) == value for key, value in story.state.items())


def _begin(visit: Visit, name: str) -> None:
    if name not in STORIES or _has_own_files(visit):
        return
    story = STORIES[name]
    if story.vocab:
        upload = Upload(Member.of_bytes("tokens.txt", story.vocab.encode()), Home(new_id(), f"example-{name}"))
        visit.keep(Workspace().adding([upload]))
        visit.set("story-file", upload.id)
    elif visit.workspace.uploads or visit.expired:
        visit.keep(Workspace())
    visit.forget_under("list:")
    visit.forget_under(visit.key("row/"))
    for key, value in {**story.state, "story": name}.items():
        visit.set(key, value)


ACTIONS: dict[str, Action] = {"story": _begin}
