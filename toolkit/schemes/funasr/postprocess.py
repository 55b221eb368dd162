"""From tokens to text, as Paraformer does it."""

from collections.abc import Iterable

_SILENT = ("<s>", "</s>", "<unk>", "<OOV>")


def postprocess(texts: list[str]) -> str:
    tokens = [text for text in texts if text not in _SILENT]
    if all(map(_is_chinese, tokens)):
        items = tokens
    elif all(map(_is_word, tokens)):
        items = [item for token in tokens for item in (token, " ")]
    else:
        items = _mixed(tokens)
    return _with_abbreviations(items).strip()


def _is_chinese(text: str) -> bool:
    # Whole strings are compared, so "1st" and "北京@@" count too.
    return "\u4e00" <= text <= "\u9fff" or "0" <= text <= "9" or text == "@"


def _is_word(text: str) -> bool:
    return text == "'" or (text.isalpha() and not _is_chinese(text))


def _mixed(tokens: Iterable[str]) -> list[str]:
    items: list[str] = []
    prefix, after_word = "", False
    for token in tokens:
        if all(map(_is_chinese, token)):
            if after_word:
                items.pop()
            items.append(token)
            after_word = False
        elif "@@" in token:
            prefix, after_word = prefix + token.replace("@@", ""), False
        elif all(map(_is_word, token)):
            items += [prefix + token, " "]
            prefix, after_word = "", True
        else:
            items.append(token)
    return items


def _with_abbreviations(items: list[str]) -> str:
    """Single letters with single spaces between them become one upper-case word."""
    letter = [len(item) == 1 and item.isascii() and item.isalpha() for item in items]
    merged = list(items)
    for index in range(1, len(items) - 1):
        if items[index] == " " and letter[index - 1] and letter[index + 1]:
            merged[index - 1 : index + 2] = items[index - 1].upper(), "", items[index + 1].upper()
    return "".join(merged)
