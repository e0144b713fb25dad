"""`groups`: names for colours, by which a person's group or role picks their colour."""

import re
from collections.abc import Collection, Mapping, Sequence

from deckgen import limits
from deckgen.colours import OwnColours, parse_colour
from deckgen.games import Game
from deckgen.problems import BadInput, Fix, Problems, Value, suggest
from deckgen.read.entries import Entry
from deckgen.read.yaml.nodes import Section, as_value
from deckgen.units import normal_key


def read_groups(section: Section | None, own: OwnColours, problems: Problems) -> dict[str, str]:
    """`groups`: each name as typed, with the colour that its members get."""
    groups: dict[str, str] = {}
    if section is None:
        return groups
    for key, node in section.nodes.items():
        try:
            colour = as_value(node, key).text.strip().lower()
            parse_colour(colour, own)
            if len({*groups.values(), colour}) > limits.GROUPS:
                raise BadInput(
                    "too-large", f"there are symbols for only {limits.GROUPS} groups", "let some share a colour"
                )
            groups[section.keys[key].text.strip()] = colour
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
    return groups


def group_named(text: str, groups: Collection[str]) -> str | None:
    """The group called `text`, or the only one that `text` mentions: "PhD student" is in Students."""
    exact = [name for name in groups if normal_key(name) == normal_key(text)]
    found = exact or [name for name in groups if _stems(name) and _stems(name) in _stems(text)]
    return found[0] if len(found) == 1 else None


def _stems(text: str) -> str:
    return "".join(f" {word.removesuffix('s')} " for word in re.findall(r"\w+", text.casefold().replace("-", "")))


def colour_by_group(entries: Sequence[Entry], groups: Mapping[str, str], game: Game | None, problems: Problems) -> None:
    for entry in entries if groups else ():
        kind, group, role, own = (entry.values.get(name) for name in ("kind", "group", "role", "colour"))
        if game and not (kind and kind.text == game.people):
            continue
        typed = next((value for value in (group, role) if value and value.text), None)
        name = group_named(typed.text, groups) if typed else None
        who = f'"{entry.values["name"].text}"' if "name" in entry.values else "this card"
        has_colour = own and own.text
        if typed and name and not has_colour:
            entry.values["colour"] = Value(groups[name], typed.place)
        elif name and own and own.text.strip().lower() != groups[name]:
            message = f"{who} has the colour {own.text}, but the group {name} is {groups[name]}"
            hint = "clear the colour, and the group will choose it"
            fix = Fix(label="give everybody their group's colour", follow_groups=True)
            problems.warning("group-colour", message, own.place, hint, subject="colour", fixes=[fix])
        elif not name:
            # The rulebook and the symbol go by colour, so they would put this person in that group.
            taken = [name for name, colour in groups.items() if game and own and own.text.strip().lower() == colour]
            if taken or (typed and typed is group) or (game and not has_colour):
                message = f"{who} is in none of the groups" + (f", but has the colour of {taken[0]}" if taken else "")
                hint = f"give a `group`: {suggest(typed.text if typed else '', groups)}"
                misprint = typed.text if typed and typed is group else None
                problems.warning("unknown-group", message, entry.place, hint, misprint=misprint)
