"""All that is said, shown and heard is data: with the data in another alphabet, no English is left.

The same evenings are played on the host as it is, and on a copy whose data files are marked.
English in code would come out unmarked, or would miss what the marked guests say.
"""

import json
import re
import subprocess
import sys
from collections import Counter

import pytest

from host.core.data_files import LANGUAGE
from rig.marked import mark, marked_copy, unmarked

pytestmark = pytest.mark.slow

EVENINGS = ("two-some", "mixed-company:voice", "mixed-company:classic")
# The names that an owner types in a file, and the TOML parser's own words, stay as they are.
AS_GIVEN = re.compile(
    r"\.(csv|json|md|txt)|config\.toml|encoder_model\.ort|moonshine|(speech|party)\.[a-z_]*"
    r"|quirk, question, challenge, action|trophy|green, blue, pink|Invalid value \(.*\)"
)


def played(*arguments, env=None, script="wordy_evening"):
    command = [sys.executable, "-m", f"tests.parties.{script}", *arguments]
    checkout = LANGUAGE.parents[1]
    return json.loads(subprocess.check_output(command, env=env, cwd=checkout))


def leaks(log):
    return [(where, text) for where, text in log if unmarked(text)]


def test_no_english_is_said_shown_or_needed_once_the_data_is_marked(tmp_path):
    marked = played("--marked", *EVENINGS, env=marked_copy(tmp_path))
    for log, in_english in zip(marked, played(*EVENINGS), strict=True):
        assert leaks(log) == []
        assert log == [[where, mark(text)] for where, text in in_english]
        reached = {where for where, _ in log}
        assert reached >= {"heard help", "heard scores", "heard undo", "refused", "over", "asleep"}


def test_no_english_is_left_in_what_is_wrong_with_a_deck_a_setting_or_a_model(tmp_path):
    log = played(tmp_path, env=marked_copy(tmp_path), script="wordy_faults")
    assert leaks((where, AS_GIVEN.sub("", text)) for where, text in log) == []
    counts = Counter(where for where, _ in log)
    assert counts == {"deck": 8, "note": 11, "warning": 7, "setting": 6, "model": 2}


def test_one_word_that_is_left_in_english_is_found(tmp_path):
    env = marked_copy(tmp_path)
    grammar = tmp_path / "host/english/kit/grammar.toml"
    grammar.write_text(grammar.read_text().replace(mark('" and "'), '" and "'))
    (log,) = played("--marked", "two-some", env=env)
    assert {word for _, text in leaks(log) for word in unmarked(text)} == {"and"}
