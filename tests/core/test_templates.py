import pickle

import pytest

from host.core.templates import Automaton, Leeway, Option, TemplateError, Topic, open_books

BOOK = '''
[rules]
lead = "um | well | no"
frame = "<lead>* {clause} ([and | no <drop>] {clause})* [please | because _ _*]"
[count]
number = """
[we're | there's] {number} [of us]
"""
'''


def automaton(folder, book=BOOK):
    (folder / "sentences.toml").write_text(book)
    counts = tuple(Option(f"count:{n}", (("number", (str(n),)),)) for n in (2, 6))
    names = ("Ann", "Zoë (B)", "Ben")
    pairs = tuple(
        Option(f"{a}>{b}", (("by", (a,)), ("on", (b,)))) for a in names for b in names if a != b
    )
    topics = (
        Topic("<count.number>", counts, question="count"),
        Topic("{by} on {on} | {by}'s picking {on} | {by} plays", pairs, question="pair"),
        Topic("two | stop", (Option("stop"),), rank=1),
    )
    return Automaton(
        open_books({"host": folder}),
        "<frame>",
        topics,
        slots=(),
        leeway=Leeway("not", "stop", "ann"),
    )


def walk(sentences, text):
    state = sentences.start
    for word in text.split():
        if word not in sentences.following(state):
            return None
        state = sentences.following(state)[word]
    return sentences.meaning(state)


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("six", "count:6"),
        ("um well were 6 of us please", "count:6"),
        ("we are six", "count:6"),
        ("there is six", "count:6"),
        ("two", "count:2"),
        ("stop", "stop"),
        ("six no two", "count:2"),
        ("six six", "count:6"),
        ("six and two of us", None),
        ("six and stop", None),
        ("six and ann on ben", "count:6\nAnn>Ben"),
        ("zoe bs picking ann", "Zoë (B)>Ann"),
        ("ben is picking zoe b", "Ben>Zoë (B)"),
        ("ann on ann", None),
        ("ann plays", None),
        ("um", None),
        ("work at six", None),
    ],
)
def test_walking_and_reading_agree(tmp_path, said, means):
    sentences = automaton(tmp_path)
    assert walk(sentences, said) == means
    assert sentences.read(said) == means


def test_only_reading_passes_over_unknown_words_and_never_over_one_that_matters(tmp_path):
    sentences = automaton(tmp_path)
    assert sentences.read("Six, because Jo's late!") == "count:6"
    assert walk(sentences, "six because jos late") is None
    assert sentences.read("six because it is not") is None
    assert sentences.read("six because Ann left") is None


@pytest.mark.parametrize(
    ("said", "means"),
    [
        ("We're six, if you count the dog.", "count:6"),
        ("Big crowd tonight! Well, six of us.", "count:6"),
        ("We're six if you count the dog.", None),
        ("Six, two, who knows", None),
        ("Stop, that tickles!", None),
        ("Six, Ann, and don't be late.", None),
        ("Six, " + "and so on " * 4, None),
    ],
)
def test_a_remark_may_stand_beside_a_plain_answer(tmp_path, said, means):
    assert automaton(tmp_path).read(said) == means


def test_a_copy_is_equal_and_carries_no_templates(tmp_path):
    sentences = automaton(tmp_path)
    walk(sentences, "um six")
    pickled = pickle.dumps(sentences)
    copy = pickle.loads(pickled)
    assert (copy, hash(copy)) == (sentences, hash(sentences))
    assert b"of us" not in pickled
    assert walk(copy, "six of us") == "count:6"


def test_the_vocabulary_keeps_apostrophes(tmp_path):
    words = automaton(tmp_path).vocabulary()
    assert {"we're", "are", "six", "ann", "ann's", "um"} <= words
    assert "_" not in words


@pytest.mark.parametrize(
    ("lead", "fault"),
    [
        ('"(um"', r"no closing \)"),
        ('"um]"', "a stray ]"),
        ('"<er>"', "no rule <er>"),
        ('"um <lead>"', "refers to itself"),
        ("3", "must be text"),
        ('"um', "sentences.toml"),
    ],
)
def test_a_faulty_template_is_named(tmp_path, lead, fault):
    with pytest.raises(TemplateError, match=fault):
        automaton(tmp_path, BOOK.replace('"um | well | no"', lead)).read("six")
