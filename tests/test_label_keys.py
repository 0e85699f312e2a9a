"""Each key that the code gives to a `Labels` has a line, and is given the words that it needs.

Many lines are for faults that no other test meets. Keys that are built at run time go unchecked.
"""

import ast
from importlib import import_module
from pathlib import Path
from string import Formatter

import host
from host.core.data_files import LANGUAGE
from host.core.wording import Labels

ROOT = Path(host.__file__).parent
NAMES = {"label", "kit_label", "remark"}  # What a module calls its `Labels`.
# These pass a key on. Each has its folder, the key's place in the arguments, and the key's prefix.
WRAPPERS = {
    "finding": ("doctor", 0, ""),
    "remark_at": ("decks", 1, ""),
    "BadDeck": ("decks", 0, ""),
    "Rejected": ("pages", 0, "refused_"),
}


def literals(node, scope):
    """The texts that an expression may be, through conditions and the variables of its scope."""
    if isinstance(node, ast.Constant):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*literals(node.body, scope), *literals(node.orelse, scope))
    elif isinstance(node, ast.Name):
        earlier = [
            each
            for each in ast.walk(scope)
            if isinstance(each, ast.Assign)
            and each.lineno < node.lineno
            and ast.unparse(each.targets[0]) == node.id
        ]
        if earlier:
            yield from literals(max(earlier, key=lambda each: each.lineno).value, scope)


def uses(source, module):
    """Yields the line number, `Labels` and key of each use, and its words unless they are `**`."""
    for scope in ast.parse(source).body:
        for call in (node for node in ast.walk(scope) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            if name == "Rejected" and len(call.args) > 1:
                continue  # It brings its own message.
            if name in WRAPPERS:
                folder, at, start = WRAPPERS[name]
                labels = Labels(LANGUAGE / folder)
            elif name in NAMES and (labels := named(call.func, import_module(module))):
                at, start = 0, ""
            else:
                continue
            words = {keyword.arg for keyword in call.keywords}
            for key in literals(call.args[at], scope):
                yield call.lineno, labels, start + key, None if None in words else words


def named(node, module):
    if isinstance(node, ast.Attribute):
        return getattr(named(node.value, module), node.attr, None)
    return getattr(module, node.id, None)


def faults(source, module):
    for line, labels, key, words in uses(source, module):
        if key not in labels._wordings:
            yield f"{module}:{line} has no line '{key}'"
        elif words is not None:
            blanks = {blank for _, blank, _, _ in Formatter().parse(labels._wordings[key].say[0])}
            for blank in sorted(blanks - words - {None}):
                yield f"{module}:{line} gives '{key}' no '{blank}'"


def test_every_key_in_the_code_has_a_line_and_is_given_its_words():
    found = []
    for file in ROOT.rglob("*.py"):
        module = ".".join(file.relative_to(ROOT.parent).with_suffix("").parts)
        found += faults(file.read_text("utf-8"), module.removesuffix(".__init__"))
    assert found == []


def test_a_wrong_key_and_a_missing_word_are_found():
    source = """def tell(late):
    key = "deck_left_out" if late else "deck_let_out"
    return label(key), remark_at("row 1", "misfit", text="?")"""
    assert list(faults(source, "host.app.shelf")) == [
        "host.app.shelf:3 gives 'deck_left_out' no 'cause'",
        "host.app.shelf:3 has no line 'deck_let_out'",
        "host.app.shelf:3 gives 'misfit' no 'advice'",
    ]
