"""Makes a copy of the host whose words are all in another alphabet, to find English in its code.

env = marked_copy(tmp_path)    # A process with this environment imports the copy.
mark("hey host")               # What a guest says to it.
unmarked(text)                 # The words in what came back that no data file supplied.
"""

import json
import os
import re
import shutil
import tomllib
from pathlib import Path
from string import ascii_letters

import numpy as np

import host

# Armenian has two cases, and Unicode's normal forms leave its letters alone.
MARKS = [*range(ord("ա"), ord("ա") + 26), *range(ord("Ա"), ord("Ա") + 26)]
MARKING = dict(zip(map(ord, ascii_letters), MARKS, strict=True))

# Letters that are syntax: escapes and groups in a pattern, rules, slots, and the fixed styles.
SYNTAX = re.compile(
    r"(\\.|\(\?P?<\w+>|\(\?i\)|<[\w.-]+>|\{\w+(?::time|:or|:[\d.]*[dfg])?\}|\{\w+:)"
)
# In the weights, the name of a meaning and the classifier's own tags.
TAGS = re.compile(r"(^[\w-]+: |@\w+| twice$)", re.MULTILINE)

WORDED_FILES = ("lines", "phrases", "sentences", "grammar", "lexicon", "names", "spellings")
NOT_WORDS = re.compile("chime|language|.*-shape")  # The keys whose values are left alone.
KEYED_BY_WORD = {
    *("contractions", "variants", "said_as"),
    *("ordinals", "homophones", "idioms", "groups", "units"),
}
TERM = "term_"  # The rest of such a line's key is the word that guests ask about.


def mark(text):
    return text.translate(MARKING)


def unmark(text):
    return text.translate({mark: letter for letter, mark in MARKING.items()})


def unmarked(text):
    return re.findall("[A-Za-z]+", text)


def marked_copy(folder):
    """Writes `folder`/host, and gives the environment in which it is the one that is imported."""
    copy = folder / "host"
    shutil.copytree(Path(host.__file__).parent, copy)
    for subject in (*copy.glob("games/*"), *copy.glob("english/*")):
        for file in (subject / f"{name}.toml" for name in WORDED_FILES):
            if file.exists():
                _mark_toml(file)
    for deck in copy.glob("games/*/*.tsv"):
        _mark_deck(deck)
    names = copy / "english/names/first_names.txt"
    names.write_text(mark(names.read_text("utf-8")), "utf-8")
    _mark_weights(copy / "english/party/weights.npz")
    path = [str(folder), str(Path(__file__).parents[1])]
    return {**os.environ, "PYTHONPATH": os.pathsep.join(path), "PYTHONSAFEPATH": "1"}


def _mark_around(kept, text):
    parts = kept.split(text)
    parts[::2] = map(mark, parts[::2])
    return "".join(parts)


def _mark_toml(file):
    document = tomllib.loads(file.read_text("utf-8"))
    file.write_text("\n".join(_entries(document, "")), "utf-8")


def _entries(table, name):
    for key, value in table.items():
        if name in KEYED_BY_WORD:
            key = _mark_around(SYNTAX, key)
        elif key.startswith(TERM):
            key = TERM + mark(key.removeprefix(TERM))
        yield f"{json.dumps(key)} = {_written(value, key)}"


def _written(value, key):
    """A value in TOML, with its words marked."""
    if isinstance(value, dict):
        return f"{{{', '.join(_entries(value, key))}}}"
    if isinstance(value, list):
        return f"[{', '.join(_written(each, key) for each in value)}]"
    if isinstance(value, str) and not NOT_WORDS.fullmatch(key):
        value = _mark_around(SYNTAX, value)
    return json.dumps(value, ensure_ascii=False)


def _mark_deck(file):
    heading, *rows = (line.split("\t") for line in file.read_text("utf-8").splitlines())
    for row in rows:
        for column, cell in enumerate(row):
            row[column] = mark(cell) if heading[column] in ("text", "follow_up") else cell
    file.write_text("\n".join(map("\t".join, [heading, *rows])), "utf-8")


def _mark_weights(file):
    """The learned layer then reads marked sentences as it did English ones, on words alone."""
    with np.load(file) as stored:
        weights = dict(stored)
    for name in ("everyday", "words_features", "roles_features"):
        marked = _mark_around(TAGS, weights[name].tobytes().decode())
        weights[name] = np.frombuffer(marked.encode(), np.uint8)
    np.savez(file, **weights)
