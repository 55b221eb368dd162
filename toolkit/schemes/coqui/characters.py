"""The vocab that Coqui builds from `characters` in a config."""

import string
from collections import Counter
from typing import Any, NamedTuple

from ...messages import message

CONFIG_FORMAT = "coqui-config"

_USUAL = {"pad": "<PAD>", "eos": "<EOS>", "bos": "<BOS>", "blank": "<BLNK>", "punctuations": "!'(),-.:;? "}
_CLASSES = {
    "TTS.tts.utils.text.characters.Graphemes": "graphemes",
    "TTS.tts.utils.text.characters.IPAPhonemes": "phonemes",
    "TTS.tts.models.vits.VitsCharacters": "vits",
}


class Characters(NamedTuple):
    texts: list[str]
    specials: dict[str, str]  # the texts that the config gives for pad, eos, bos and blank
    fault: str | None = None  # why these may not be the model's ids


def build(given: dict[str, Any], use_phonemes: bool) -> Characters:
    if not given and use_phonemes:
        return Characters([], {})
    given = {"pad": "<PAD>", **given} if given else {**_USUAL, "characters": string.ascii_letters}
    name = str(given.get("characters_class") or "")
    kind = _CLASSES.get(name) if name else "phonemes" if use_phonemes else "graphemes"
    if kind is None:
        fault = message(
            "coqui-class", "The characters_class is {name!q}, whose order of ids vocabscope does not know.", name=name
        )
        return Characters([], {}, fault)
    text = {key: value for key, value in given.items() if isinstance(value, str)}
    if kind == "phonemes" and "phonemes" in text:
        text["characters"] = text["phonemes"]
    if absent := [key for key in ("characters", "punctuations") if key not in text]:
        return Characters(
            [],
            {},
            message(
                "coqui-no-key",
                "The config's characters have no text under {key}, so Coqui stops. Add it.",
                key=absent[0],
            ),
        )
    if kind == "vits":  # it ignores is_unique, is_sorted, and the names of all special tokens but the pad
        letters = text["punctuations"] + text["characters"] + text.get("phonemes", "")
        return Characters([text.get("pad", ""), *letters, "<BLNK>"], {"blank": "<BLNK>"})
    return _specials_first(text, bool(given.get("is_unique", True)), bool(given.get("is_sorted", True)))


def _specials_first(text: dict[str, str], is_unique: bool, is_sorted: bool) -> Characters:
    specials = {key: text[key] for key in ("pad", "eos", "bos", "blank") if text.get(key)}
    letters = [*dict.fromkeys(text["characters"])] if is_unique else [*text["characters"]]
    texts = [*specials.values(), *(sorted(letters) if is_sorted else letters), *text["punctuations"]]
    fault = None
    if is_unique and (twice := [each for each, count in Counter(texts).items() if count > 1]):
        fault = message(
            "coqui-duplicates",
            "Coqui stops, because is_unique is true and these are listed twice: {tokens!q}. List each under only one "
            "key of characters. For a voice that is already trained, set is_unique to false instead.",
            tokens=twice[:10],
        )
    elif is_unique and not is_sorted:
        fault = message(
            "coqui-random-order",
            "With is_unique true and is_sorted false, Coqui orders the characters differently each time that Python "
            "starts, so the ids cannot be known. Set is_sorted to true, and train again.",
        )
    return Characters(texts, specials, fault)
