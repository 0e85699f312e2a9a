"""Reading files as text, comparing names by their looks, and finding a way to say them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host.core.text import decode, sayable, skeleton


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *[("Dee", twin) for twin in ("dEE", "De\u200be", "D\u0435e", "Dee\u3164", "Ｄｅｅ", "Ꭰee")],
        *[("D'Arcy", f"D{mark}Arcy") for mark in "’‘ʼ`´′"],
        *[("Jo-Ann", f"Jo{dash}Ann") for dash in "‐‑–—−"],
        ("Jo Ann", " Jo\u00a0 Ann\u2800"),
        ("José", "Jose\u0301"),
        ("Zoë", "Zo\u0451"),
        ("Mia", "𝓜𝓲𝓪"),
        ("Bob", "B0b"),
        ("Ian", "\u0406an"),
        ("Nick", "\u039dick"),
        ("Eve", "E\u03bde"),
        ("Ben", "\u0412en\u202e"),
        ("Ольга", "ОЛЬГА"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("ANNA", "ΑΝΝΑ"),
        ("Strauß", "STRAUSS"),
        ("❤", "❤\ufe0f"),
    ],
)
def test_names_that_look_alike_share_a_skeleton(name, twin):
    assert skeleton(name) == skeleton(twin) != ""


def test_different_people_stay_different():
    names = "Jose José Ali All Arnie Amie Ann Anna Søren Soren Ольга Olga 王芳 王方 🍰 🍦 ???"
    assert len(set(map(skeleton, names.split()))) == len(names.split())


@pytest.mark.parametrize(
    "name", ["", " ", "\u3164", "\u200b\u200d", "\u2800", "\uffa0 \u115f", "\u0301", "\ufe0f\0"]
)
def test_a_name_that_shows_nothing_has_no_skeleton(name):
    assert skeleton(name) == ""


@pytest.mark.parametrize(
    ("name", "said"),
    [
        *[(name, name) for name in ("Ann", "José", "Jo-Ann", "McCoy", "AJ", "Guest 3", "Al & Bo")],
        ("Ольга", "Olga"),
        ("𝓜𝓲𝓪", "Mia"),
        ("王芳", "Wang Fang"),
        ("さくら", "sakura"),
        ("Νίκος", "Nikos"),
        ("Nguyễn", "Nguyen"),
        ("D’Arcy", "D'Arcy"),
        ("IAN", "Ian"),
        ("🎉Ann_B!", "Ann B"),
        ("Sara שרה", "Sara"),
        *[(name, None) for name in ("???", "🍰🍰", "\u3164", "-", "&", "محمد", "sdfghj", "")],
    ],
)
def test_sayable(name, said):
    assert sayable(name) == said


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.text(st.characters(), max_size=12))
def test_any_name_is_said_in_latin_letters_or_not_at_all(name):
    skeleton(name)
    said = sayable(name)
    assert said is None or (max(said) <= "ÿ" and any(map(str.isalnum, said)))


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
SHORT = ["", "a", "café", "£5?", "Who’s “best”…?", "Señor ¿qué?", "___ ???", "# coding: koi8-r\né"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_read_in_any_encoding(encoding):
    for text in (*SHORT, *(f"{text}\n" for text in SHORT)):
        assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS[:-1])
def test_other_scripts_are_read(encoding):
    for text in ("Is Ольга here?", "Is 王芳 here?", "🍰 or 🍦, then?"):
        assert decode(text.encode(encoding)) == text


words = st.sampled_from(["Why", "a", "café", "naïve", "£5", "“so”", "–", "€", "Zoë’s", "½", "1\n"])


@settings(deadline=None, derandomize=True, max_examples=300)
@given(st.lists(words, max_size=8).map(" ".join), st.sampled_from(ENCODINGS))
def test_any_western_text_is_read_back(text, encoding):
    assert decode(f"{text}?".encode(encoding)) == f"{text}?"
