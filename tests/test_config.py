import os
import tomllib
from pathlib import Path

import pytest

from host.config import KEYS, Config, load_config
from host.core.errors import UserError

SHIPPED = Path(__file__).parent.parent / "config.toml"


def test_the_shipped_file_holds_every_setting_at_its_default():
    sections = tomllib.loads(SHIPPED.read_text())
    assert {f"{section}.{key}" for section, keys in sections.items() for key in keys} == set(KEYS)
    assert load_config(SHIPPED) == Config()


def test_set_overrides_the_file_and_a_flag_overrides_both(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text("[web]\nport = 1\nbind = 'a'\n[two_some]\nthink_seconds = 3")
    assignments = [
        "web.port=2",
        "two_some.think_seconds=0.25",
        "web.code=0451",
        "speech.voice=piper",
    ]
    config = load_config(file, assignments, {"web.port": 3})
    assert (config.web.port, config.web.bind, config.web.code) == (3, "a", "0451")
    assert (config.two_some.think_seconds, config.speech.voice) == (0.25, "piper")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_opens_as_windows_saves_it(tmp_path, encoding):
    file = tmp_path / "config.toml"
    file.write_bytes('[speech]\r\nspeaker = "Café"\r\n'.encode(encoding))
    assert load_config(file).speech.speaker == "Café"


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("two_some.think_second=1", "Did you mean 'two_some.think_seconds'"),
        ("round_seconds=1", "Did you mean 'mixed_company.round_seconds'"),
        ("speech.recognizer=vosk", "Did you mean 'speech.recogniser'"),
        ("two_some.think_seconds=soon", "think_seconds .* 'soon': it takes a number"),
        ("two_some.think_seconds=-1", "a number >= 0"),
        ("two_some.think_seconds=nan", "a number"),
        ("speech.recogniser=siri", "one of auto, vosk, moonshine"),
        ("web.enabled=3", "true or false"),
        ("buttons.gpio=[17, 27]", "a list"),
        ("volume", "KEY=VALUE"),
    ],
)
def test_a_mistake_is_named(assignment, message):
    with pytest.raises(UserError, match=message):
        load_config(Path(os.devnull), [assignment])


def test_a_broken_or_missing_file_is_named(tmp_path):
    file = tmp_path / "config.toml"
    with pytest.raises(UserError, match=r"config\.toml: No such file"):
        load_config(file)
    file.write_text("[web]\nport = = 1")
    with pytest.raises(UserError, match="line 2"):
        load_config(file)
    file.write_text("port = " + "[" * 5000)
    with pytest.raises(UserError, match="not valid TOML"):
        load_config(file)
