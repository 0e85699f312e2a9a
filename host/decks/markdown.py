"""Reads a Markdown page: its lists and tables are the cards, and its headings describe them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from host.core.cards import rating_name
from host.decks import labels
from host.decks.entries import (
    MAX_CARDS,
    MAX_ROWS,
    BadDeck,
    Entry,
    Hints,
    Row,
    clean,
    is_question,
    is_sentence,
    quoted,
    strictest,
)
from host.decks.rows import MARKER, entries_in, untagged
from host.decks.words import remark, remark_at

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

ABOUT_THE_PAGE = re.compile(
    r"(?i)\W*((table of )?contents|credits?|sources?|references|licen[cs]e|contribut\w+|about"
    r"|how to (play|use|contribute)|(the )?rules|instructions|see also|acknowledge?ments"
    r"|faqs?|frequently asked questions|notes?|tips|changelog|install(ation)?|usage)\W*"
)
CHECKBOX = re.compile(r"\[[ xX]?\] ")
HTML_TAG = re.compile(r"</?(?:!--.*|br|b|i|u|em|strong|span|sub|sup|img|a)\b[^>]*>|<!--.*", re.S)
BOLD_LEVEL = 7  # A line in bold heads a list, below any real heading.


class _Section(NamedTuple):
    level: int = 0
    hints: Hints = Hints()
    aside: str = ""  # The heading, such as "Credits", under which there are no cards.

    def under(self, level: int, name: str, only_alike: set[str]) -> _Section:
        aside = self.aside or (name if ABOUT_THE_PAGE.fullmatch(name) else "")
        return _Section(level, labels.section(name, only_alike).over(self.hints), aside)


def markdown_entries(text: str, notes: list[str]) -> Iterator[Entry]:
    blocks = list(_blocks(text, notes))
    listed = any(node.type.endswith(("list", "table")) for node, _ in blocks)
    for node, hints in blocks:
        if node.type == "table":
            yield from entries_in(_rows(node), hints, notes)
        elif node.type.endswith("list"):
            yield from _items(node, hints, notes)
        else:
            yield from _prose(node, hints, notes, listed)


def _blocks(text: str, notes: list[str]) -> Iterator[tuple[Node, Hints]]:
    """The blocks that may hold cards, each with what the headings above it say."""
    sections = [_Section()]
    nodes = [(node, _heading_level(node)) for node in _unquoted(_parsed(text))]
    only_alike = labels.lookalikes([_text(node) for node, level in nodes if level])
    for node, level in nodes:
        lines = _raw_text(node).split("\n") if node.type == "paragraph" else ()
        if declared := strictest(labels.declared_rating(clean(line)) for line in lines):
            # The rating speaks for the whole of its section, the headings within it included.
            hints = Hints(rating=declared).over(sections[-1].hints)
            sections[-1], level = sections[-1]._replace(hints=hints), 0
        if level:
            outer = [section for section in sections if section.level < level]
            sections = [*outer, outer[-1].under(level, _text(node), only_alike)]
        elif aside := sections[-1].aside:
            notes.append(remark_at(_place(node), "passed_over_section", heading=quoted(aside)))
        elif node.children:
            yield node, sections[-1].hints
        elif node.type not in ("hr", "html_block"):
            notes.append(remark_at(_place(node), "passed_over_block"))


def _parsed(text: str) -> Node:
    from markdown_it import MarkdownIt  # Slow to import, and the built-in decks don't need it.
    from markdown_it.tree import SyntaxTreeNode

    if sum(bool(line.strip()) for line in text.splitlines()) > MAX_ROWS:
        raise BadDeck("too_many", most=MAX_CARDS)
    # People indent lists freely, where Markdown would see code.
    margin = min(map(len, re.findall(r"(?m)^([ \t]*)(?:[-*+]|\d+[.)]) ", text)), default=0)
    text = re.sub(rf"(?m)^[ \t]{{{margin}}}", "", text)
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    return SyntaxTreeNode(parser.parse(text))


def _unquoted(parent: Node) -> Iterator[Node]:
    for node in parent.children:
        yield from _unquoted(node) if node.type == "blockquote" else [node]


def _heading_level(node: Node) -> int:
    if node.type not in ("heading", "paragraph") or is_question(text := _text(node)):
        return 0
    if node.type == "heading":
        return int(node.tag[1])
    bold = re.fullmatch(r"\*\*[^*]+\*\*", node.children[0].content) and not is_sentence(text)
    return BOLD_LEVEL if bold or text.endswith(":") or labels.heading(text) else 0


def _items(listing: Node, hints: Hints, notes: list[str]) -> Iterator[Entry]:
    for item in listing.children:
        first = item.children[0] if item.children else item
        text = "" if first.type.endswith("list") else _text(first)
        lists = [child for child in item.children if child.type.endswith("list")]
        if lists and not is_sentence(text):
            for inner in lists:
                yield from _items(inner, labels.section(text).over(hints), notes)
        elif text and _is_remark(first, text):
            notes.append(remark_at(_place(item), "passed_over_item", text=quoted(text)))
        elif text:
            below = [_text(sub) for inner in lists for sub in inner.children]
            follow_up = " ".join(filter(is_question, below))
            text = text[box.end() :] if (box := CHECKBOX.match(text)) else text
            yield untagged(Entry(_place(item), text, hints=hints, follow_up=follow_up))
            if below:
                notes.append(remark_at(_place(item), "kept_follow_up"))


def _is_remark(node: Node, text: str) -> bool:
    """Whether a list's item is a bare link, or a term in bold with its meaning."""
    source = node.children[0].content if node.children else ""
    term = re.match(r"\*\*([^*]+?)(?::\*\*|\*\*(?: \([^()]*\))?:)", source)
    link = re.fullmatch(r"\[[^\]]*\]\([^()]*\)|<?https?://\S+", source)
    return not is_question(text) and bool(link or (term and not labels.card_type(term[1])))


def _prose(node: Node, hints: Hints, notes: list[str], listed: bool) -> Iterator[Entry]:
    """With no list or table on the page, each line is a card."""
    first_row = node.map[0] + 1 if node.map else 1
    for row, line in enumerate(map(clean, _raw_text(node).split("\n")), first_row):
        marked, place = MARKER.match(line), remark("row", number=row)
        if rating := labels.declared_rating(line):
            named = rating_name(rating)
            notes.append(remark_at(place, "took_rating", text=quoted(line), rating=named))
        elif line and (marked or not listed):
            yield untagged(Entry(place, line[marked.end() if marked else 0 :], hints=hints))
        elif line:
            notes.append(remark_at(place, "passed_over_prose", text=quoted(line)))


def _rows(table: Node) -> list[Row]:
    lines = (line for part in table.children for line in part.children)
    rows = (Row(line.map[0] + 1, tuple(map(_text, line.children))) for line in lines if line.map)
    return [row for row in rows if row.filled]


def _text(node: Node) -> str:
    return clean(_raw_text(node))


def _raw_text(node: Node) -> str:
    if node.type.endswith("break"):
        return "\n"
    if node.type in ("image", "s") or (node.type == "html_inline" and HTML_TAG.match(node.content)):
        return " " * node.content.startswith("<br") if node.token else ""
    return (
        "".join(map(_raw_text, node.children)) if node.children or not node.token else node.content
    )


def _place(node: Node) -> str:
    return remark("row", number=node.map[0] + 1) if node.map else ""
