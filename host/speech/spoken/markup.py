"""Blanks, and what pages, chats and templates leave in a card."""

import html

from host.speech.spoken.rules import Guessed, Match, Rule

BREAKS = "br|p|div|li|ul|ol|h[1-6]|break|s|speak"
TAGS = "a|b|i|u|em|strong|span|font|small|big|sub|sup|del|code|mark|emphasis|prosody|voice|say-as"


def _placeholder(match: Match) -> str:
    """A gap that another game would fill with a player's name or a word."""
    name = (match[1] or "").strip().lower()
    person = name.startswith(("player", "name", "person", "user")) or name in ("p1", "p2")
    return Guessed("someone" if person else name if name.isalpha() else "blank")


RULES = (
    Rule(r"&#?\w{2,8};", lambda match: html.unescape(match[0]), "&"),
    Rule(r"\\[nrt]", " ", r"\\"),
    Rule(r"\\([_*#.!\[\]()'\"])", r"\1", r"\\"),
    Rule(r"<[!?][^<>]*>", " ", "<"),
    Rule(rf"(?i)</?(?:{TAGS})>", "", "<"),
    Rule(rf"(?i)</?(?:{BREAKS})>|</[\w:-]+>|<[a-z][\w:-]*(?: [\w:-]+ ?=[^<>]*| ?/)>", " ", "<"),
    Rule(r"!?\[([^\[\]]+)\]\([^()\s]*[./#][^()\s]*\)", r"\1", r"\]\("),
    Rule(r"\{\{?([\w ]{0,20})\}\}?|(?<![\w%])%[sd]\b", _placeholder, "[{%]"),
    Rule(r"(?i)[\[<]((?:player|name|person) ?\d?)[\]>]", _placeholder, r"[\[<]"),
    Rule(r"<([A-Za-z][A-Za-z ]*)(?<! )>", r" \1 ", "<"),
    Rule(r"(?<![\w*])(\*{1,3}|_{1,2}|~~)(?=[^\s*_])([^*_]+?)(?<=\S)\1(?![\w*])", r"\2", "[*_~]"),
    Rule(r"(?i)\b(?:[a-z]\*{2,}[a-z]*|(?:f|sh|b|d|c)\*[a-z]+)", lambda _: Guessed("bleep"), r"\*"),
    Rule(r"(?<=[^\W_])_(?=[^\W_])", " ", "_"),
    Rule(
        r"_(?: ?_)+|(?<!\w)_(?!\w)|\[ ?\]|\.{6,}|…{2,}|-{4,}|—{2,}", " blank ", r"[_\[…—]|\.\.|--"
    ),
    Rule(r"^(?:#+|[*•]) ", "", "^[#*•]"),
    Rule(r"\bhttps?://(?:www\.)?([\w.-]*\w)(?:[/?#]\S*[\w/])?/?", r"\1", "://"),
    Rule(r"(?<=\w)\.(com|org|net|co|uk|io|gov|edu)\b", r" dot \1", r"\.[a-z]"),
    Rule(r"\bwww\.", "", "www"),
    Rule(r"(?<=[a-z])\((e?s)\)", r"\1", r"s\)"),
)
