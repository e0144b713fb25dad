"""The entries under `cards` or `tokens`: each is one piece, a list of them, or a `for_each`."""

from deckgen import limits
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.for_each import has_for_each, read_for_each
from deckgen.read.entries import Batch, Entry, read_fields
from deckgen.read.spreadsheet.card_list import read_card_list
from deckgen.read.yaml.nodes import Node, Section, as_section
from deckgen.resources import Files


def read_batches(
    nodes: list[Node],
    files: Files,
    problems: Problems,
    noun: str = "card",
    example: str = "- {name: Round one, count: 2}",
) -> list[Batch]:
    """One for each entry. Raises BadInput when there are too many to read."""
    lists = sum(isinstance(node, Section) and "spreadsheet" in node.nodes for node in nodes)
    if lists > limits.CARD_LISTS:
        raise BadInput("too-large", f"the deck has more lists than the limit of {limits.CARD_LISTS}", "join some up")
    batches, total = [], len(nodes) - lists
    for node in nodes:
        if total > limits.CARDS:
            message = f"the deck lists more than the limit of {limits.CARDS:,} {noun}s"
            raise BadInput("too-large", message, "split it into several decks")
        try:
            section = as_section(node, f"this {noun}", example)
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
            batches.append(Batch([], whole=False))
            continue
        if has_for_each(section):
            batches.append(read_for_each(section, problems))
            total += len(batches[-1].entries) - 1
        elif "spreadsheet" in section.nodes:
            batches.append(read_card_list(section, files, problems))
            total += len(batches[-1].entries)
        else:
            batches.append(Batch([Entry(section.place, read_fields(section, problems))], list(section.keys.items())))
    return batches
