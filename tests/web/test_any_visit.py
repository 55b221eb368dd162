"""The page as a state machine. Whatever a visitor does, it answers, keeps their choices and copies a true command."""

import io
import json
import re
import shlex
import shutil
import tempfile
from collections import Counter
from contextlib import chdir, redirect_stdout
from html import unescape
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.files.shipping import onnx_bytes
from tests.web.visitor import HAN, MODELS, Visitor, as_bytes, samples
from toolkit.cli import main
from toolkit.web import background, page
from toolkit.web.commands import Disk
from toolkit.web.visit import Visit

SHIPPED = MODELS | {
    "han": {"tokens.txt": HAN},
    "gbk": {"tokens.txt": HAN.encode("gb18030")},
    "icefall": samples(tokens_txt="bbpe-tokens.txt", bbpe_model="bbpe.model"),
    "spotter": samples(tokens_txt="ppinyin-tokens.txt"),
    "wenet": {"units.txt": HAN, "train.yaml": "tokenizer: char\ntokenizer_conf:\n  symbol_table_path: units.txt\n"},
    "funasr": {
        "tokens.json": ["<blank>", "<s>", "</s>", "你", "好", "a@@", "b", "<unk>"],
        "seg_dict": "ab\ta@@ b\nb\tb\n",
    },
    "espnet": {"config.yaml": "token_type: char\ntoken_list: ['<blank>', '<unk>', '<space>', A, B, '<sos/eos>']\n"},
    "nemo": samples(tokenizer_model="nemo-tokenizer.model"),
    "transformers": samples(tokenizer_json="tokenizer.json"),
    "whisper": samples(tokens_txt="whisper-tokens.txt"),
    "piper": samples(voice_onnx_json="piper-voice.onnx.json"),
    "kokoro": samples(config_json="kokoro-config.json"),
    "f5": samples(vocab_txt="f5-vocab.txt"),
    "coqui": {"config.json": {"model": "vits", "characters": {"pad": "_", "characters": "ab", "punctuations": " "}}},
    "melo": samples(tokens_txt="melo-tokens.txt", lexicon_txt="melo-lexicon.txt")
    | {"model.onnx": onnx_bytes(model_type="melo-vits", comment="melo", language="Chinese + English", jieba="1")},
    "kaldi": {"words.txt": "<eps> 0\nA 1\nB 2\n<UNK> 3\n#0 4\n", "lexicon.txt": "A AH0\nB B IY1\n"},
    "strays": {"photo.png": b"\x89PNG\r\n\x1a\n" + bytes(50), "said.txt": "It was late.\nWe all went home, then.\n"},
}
SAVED = {
    "whole": lambda data: data,
    "edited": lambda data: data.replace(b" 1\n", b" 1\nZ 7777\n", 1).replace(b"{", b"{ ", 1),
    "cut": lambda data: data[: len(data) // 2],
    "empty": lambda data: b"",
    "on Windows": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
}
TEXTS = ["A B", "ab ba", "你好 it's 3", "打開台灯", "-a"]
TYPED = ["", "de", "en-us", "true", "<unk>", "2 2 3", "行长 :2"]
LINKS = ["text=HELLO&rows=bpe,cjkchar", "text=%E4%BD%A0&rows=firered&set=firered/replace-punc=false", "rows=none"]
# A number picks one of the things that the page offers at that moment.
PICK = st.integers(0, 999)


def pick(things, number):
    return things[number % len(things)]


def values_in(html):
    return [*map(unescape, re.findall(r'value="(.*?)"', html))]


def ids_on(html):
    found = Counter()
    for row in html.split('data-scheme="')[1:]:
        scheme, shown = row.partition('"')[0], re.search(r'class="ids[^>]*>(.*?)<', row)
        if ids := shown and shown[1].replace("/", " ").split():
            found[unescape(scheme), *map(int, ids)] += 1
    return found


class AnyVisit(RuleBasedStateMachine):
    def __init__(self, uploads):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=uploads))
        self.visitor = Visitor(self.folder)
        self.chosen = {}  # what the visitor has set, by key
        self.sources = {}  # for the content of each upload, the file or folder that was dropped
        self.set_aside = []  # the choices and the cards from before each link
        self.commands_run = {}

    def teardown(self):
        shutil.rmtree(self.folder)

    def changing_files(self, change, leaving=()):
        """Each file stays on its card, unless it is `leaving`."""
        before = self.visitor.cards
        change()
        now = {card.id: {upload.member.name for upload in card.uploads} for card in self.visitor.cards}
        for card in before:
            staying = {upload.member.name for upload in card.uploads if upload.id not in leaving}
            assert staying <= now.get(card.id, set())
        owners = {*(now or ["samples"]), "list"}
        self.chosen = {
            key: value for key, value in self.chosen.items() if ":" not in key or key.split(":")[0] in owners
        }

    def drop(self, files, folder=""):
        self.changing_files(lambda: self.visitor.drop(files, folder))
        for upload in self.uploads:
            self.sources.setdefault(upload.member.content, self.visitor.last_drop / (folder or upload.member.name))

    def set(self, key, value):
        self.chosen[key] = value
        self.visitor.set(key, value)

    @property
    def uploads(self):
        return [upload for card in self.visitor.cards for upload in card.uploads]

    @initialize(model=st.sampled_from([*SHIPPED]), in_folder=st.booleans())
    def arrive(self, model, in_folder):
        self.add_model(model, in_folder)

    @rule(model=st.sampled_from([*SHIPPED]), in_folder=st.booleans())
    def add_model(self, model, in_folder):
        self.drop(SHIPPED[model], f"{model}/" * in_folder)

    @rule(model=st.sampled_from([*SHIPPED]), number=PICK, saved=st.sampled_from([*SAVED]))
    def add_file(self, model, number, saved):
        name, content = pick([*SHIPPED[model].items()], number)
        self.drop({name: SAVED[saved](as_bytes(content))})

    @precondition(lambda self: self.uploads)
    @rule(number=PICK, saved=st.sampled_from([*SAVED]))
    def replace_file(self, number, saved):
        member = pick(self.uploads, number).member
        source = self.sources[member.content]
        self.drop({member.name: SAVED[saved]((source / member.name if source.is_dir() else source).read_bytes())})

    @precondition(lambda self: self.uploads)
    @rule(number=PICK)
    def remove_file(self, number):
        id = pick(self.uploads, number).id
        self.changing_files(lambda: self.visitor.ask("remove-file", id), [id])

    @precondition(lambda self: self.uploads)
    @rule(number=PICK)
    def remove_model(self, number):
        card = pick(self.visitor.cards, number)
        self.changing_files(lambda: self.visitor.ask("remove-model", card.id), [each.id for each in card.uploads])

    @precondition(lambda self: self.uploads)
    @rule(control=PICK, option=PICK)
    def move_or_correct(self, control, option):
        action, options = pick(re.findall(r'(?s)<select data-action="(.*?)"(.*?)</select>', self.visitor.html), control)
        value = pick(values_in(options), option)
        upload = next(each for each in self.uploads if value.startswith(each.id))
        may_leave = action == "move-file" or upload.read().error
        self.changing_files(lambda: self.visitor.ask(action, value), [upload.id] if may_leave else [])

    @rule(control=PICK, option=PICK)
    def choose(self, control, option):
        lists = re.findall(r'(?s)<select[^>]* data-key="(.*?)"(.*?)</select>', self.visitor.html)
        offered = [(key, values_in(options)) for key, options in lists if key != "model"]
        for kind, key in re.findall(r'<input[^>]* type="(checkbox|text)"[^>]* data-key="(.*?)"', self.visitor.html):
            offered.append((key, ["true", "false"] if kind == "checkbox" else TYPED))
        offered += [(key, TYPED) for key in re.findall(r'<textarea data-key="(ids|keywords)"', self.visitor.html)]
        if offered:
            key, values = pick(offered, control)
            self.set(unescape(key), pick(values, option))

    @rule(number=PICK)
    def open_a_panel(self, number):
        buttons = re.findall(r'<button[^>]* data-key="([^"]*)" value="([^"]*)" aria-expanded', self.visitor.html)
        if buttons:
            self.visitor.set(*map(unescape, pick(buttons, number)))

    @rule(text=st.sampled_from(TEXTS))
    def type_text(self, text):
        self.set("text", text)

    @rule(tab=st.sampled_from([*page.TABS]))
    def switch_tab(self, tab):
        self.visitor.set("tab", tab)

    @rule()
    def reload(self):
        self.visitor.state = {key: value for key, value in self.visitor.state.items() if not key.startswith("notice:")}
        before = self.compared()
        assert self.compared() == before

    @rule(link=st.sampled_from(LINKS))
    def open_link(self, link):
        self.set_aside.append((self.chosen, self.visitor.cards))
        self.chosen = {}
        self.visitor.ask("open-link", link)

    @precondition(lambda self: self.visitor.cards and not any(card.fault for card in self.visitor.cards))
    @rule()
    def open_own_link(self):
        before = self.compared()
        self.open_link(unescape(re.search('data-copy="#([^"]*)" data-is-link', before)[1]))
        assert ids_on(self.compared()).keys() == ids_on(before).keys()

    @precondition(lambda self: self.set_aside and 'data-action="leave-link"' in self.visitor.html)
    @rule()
    def leave_link(self):
        self.visitor.ask("leave-link")
        self.chosen, cards = self.set_aside.pop()
        assert self.visitor.cards == cards

    def compared(self):
        """The Compare tab, once every row has loaded. Looking at it does not move the visitor."""
        state, html = self.visitor.state, self.visitor.html
        self.visitor.state = state | {"tab": "compare"}
        while loading := re.findall(r'data-scheme="([^"]*)"[^>]* data-loading', shown := self.visitor.ask()):
            background._loaded(unescape(loading[0])).result()
        self.visitor.state, self.visitor.html = state, html
        return shown

    @invariant()
    def the_page_answers_and_keeps_every_choice(self):
        assert "fault in vocabscope" not in self.visitor.html
        assert self.visitor.html.count('data-action="remove-file"') == len(self.uploads)
        assert {key: self.visitor.state.get(key) for key in self.chosen} == self.chosen

    @invariant()
    def the_command_gives_the_ids_on_screen(self):
        html = self.compared()
        assert "fault in vocabscope" not in html
        copied = re.search(r'class="pill command" data-copy="([^"]*)"', html)
        script = unescape(copied[1]) if copied else ""
        key = script, *(upload.id for upload in self.uploads)
        if key not in self.commands_run:
            self.commands_run[key] = self.run(script)
        assert self.commands_run[key] == ids_on(html), script

    def run(self, script):
        found = Counter()
        for line in (line for line in script.split("\n") if line and not line.startswith("#")):
            words = shlex.split(line)
            start = words.index("vocabscope")
            with pytest.MonkeyPatch.context() as patch, chdir(self.disk()), redirect_stdout(io.StringIO()) as out:
                piped = "".join(f"{each}\n" for each in words[2 : max(start - 1, 0)])
                patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
                assert main([*words[start + 1 :], "--json"]) == 0, line
            results = map(json.loads, out.getvalue().splitlines())
            found.update((each["scheme"], *each["ids"]) for each in results if each.get("ids"))
        return found

    def disk(self):
        """The visitor's files, in the places that the command asks for."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        disk = Disk(Visit(self.visitor.store, self.visitor.state))
        for upload in self.uploads:
            source, place = self.sources[upload.member.content], folder / disk.place(upload)
            place.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, place.parent, dirs_exist_ok=True)
            else:
                assert not place.exists() or place.read_bytes() == source.read_bytes()
                shutil.copy(source, place)
        return folder


def test_any_visit(visitor):
    visits = settings(max_examples=settings().max_examples // 10, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(lambda: AnyVisit(visitor.uploads), settings=visits)
