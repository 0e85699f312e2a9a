"""The table of written and spoken forms, and jumbles made from it."""

from pathlib import Path

from hypothesis import strategies as st

TABLE = Path(__file__).with_name("forms.tsv").read_text(encoding="utf-8")
FORMS = [tuple(line.split("\t")) for line in TABLE.splitlines()]
MARKUP = [
    *("[[", "]]", "[[h@'loU]]", "<speak>", "<audio src='x'/>", "&lt;", "&#91;", "&#1;", "［［"),
    *("\0", "\x01", "\x0150S", "\x1b[1m", "\ud800", "\u202e", "\n", "%s", "{}", "\\"),
]

pieces = st.one_of(
    st.sampled_from([written for written, _ in FORMS]),
    st.sampled_from(MARKUP),
    st.text("0123456789 .,:/-$%'\"xm", max_size=8),
    st.text(st.characters(), max_size=4),
)
texts = st.lists(pieces, max_size=6).map("".join)
