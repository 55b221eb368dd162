"""A new vocab.txt."""

from ...pipeline.parts.builder import Builder
from .scheme import F5


@F5.has
class F5Builder(Builder):
    file, format = "vocab.txt", "lines"
    reserved = (" ",)

    def can_hold(self, token: str) -> bool:
        return token not in "\r\n"

    def text(self, entries: list[str]) -> str:
        return "".join(f"{token}\n" for token in entries)
