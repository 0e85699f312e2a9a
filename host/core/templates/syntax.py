"""Parses a template: `(a|b)`, `[optional]`, `<rule>`, `{slot}`, `repeated*` and `_`, any word."""

import re
from collections.abc import Callable

from host.core.templates.nodes import NOTHING, Either, Node, Repeat, Slot, in_turn, one_of
from host.core.templates.variants import word

TOKEN = re.compile(r"<[^<>\s]+>|\{\w+\}(?:'\w+)?|\w+(?:'\w+)*|[^\s,.?!-]")
CLOSING = {"(": ")", "[": "]"}


class TemplateError(ValueError):
    pass


def parse(template: str, rule: Callable[[str], Node]) -> Node:
    """`rule` looks up what is named in angle brackets."""
    tokens = iter(TOKEN.findall(template.replace("’", "'")))

    def group(closing: str) -> Node:
        options: list[list[Node]] = [[]]
        while (token := next(tokens, "")) != closing:
            if token == "|":
                options.append([])
            elif token == "*" and options[-1]:
                options[-1].append(Repeat(options[-1].pop()))
            else:
                options[-1].append(item(token, closing))
        return one_of([in_turn(option) for option in options])

    def item(token: str, closing: str) -> Node:
        if token in CLOSING:
            inside = group(CLOSING[token])
            return Either((inside, NOTHING)) if token == "[" else inside
        if len(token) > 2 and token[0] == "<":
            return rule(token[1:-1])
        if len(token) > 2 and token[0] == "{":
            return Slot(token)
        if re.match(r"\w", token):
            return word(token.lower())
        fault = f"a stray {token}" if token else f"no closing {closing}"
        raise TemplateError(f'there is {fault} in "{template}"')

    return group("")
