"""What a deck remembers of the people who were imported into it, in a file beside it.

Every name, address, answer and heading in it is a salted hash. Nothing says why somebody has no card.
"""

import hashlib
import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.problems import BadInput
from deckgen.read.words import NameWords, plain

TAG = "import_id"  # the field that ties a card to its person, however it is renamed or moved
Spelling = str  # the hashes of a name's words, sorted, with spaces between


@dataclass
class Known:
    """One person."""

    tag: str = ""  # set once they have a card. With a tag and no card, they have been removed.
    names: list[Spelling] = field(default_factory=list)
    aliases: list[Spelling] = field(default_factory=list)  # from their account and their address
    address: str = ""
    short_name: str = ""  # the same for Kate Jones and Katherine Jones
    answers: list[str] = field(default_factory=list)  # each whole answer seen; the one in force is last
    time: list[int | None] = field(default_factory=list)  # of that one, so that an older export undoes nothing
    fields: dict[str, str] = field(default_factory=dict)  # as they last came in
    uploads: list[str] = field(default_factory=list)  # the names of their photos' files
    photos: list[str] = field(default_factory=list)  # each photo seen: its bytes, and its bytes with its name


@dataclass
class Memory:
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    columns: dict[str, str] = field(default_factory=dict)  # the field of each heading
    people: list[Known] = field(default_factory=list)
    copies: list[str] = field(default_factory=list)  # the names of the photos that deckgen copied in, and may delete

    def hash(self, *parts: str | bytes) -> str:
        encoded = (part if isinstance(part, bytes) else part.encode(errors="replace") for part in (self.salt, *parts))
        return hashlib.sha256(b"\0".join(encoded)).hexdigest()[:12]

    def spelled(self, spellings: Iterable[NameWords]) -> list[Spelling]:
        return sorted({" ".join(sorted(set(map(self.hash, words)))) for words in spellings if words})

    def field_of(self, heading: str) -> str | None:
        return self.columns.get(self.hash(plain(heading)))

    def rename(self, fields: Mapping[str, str]) -> None:
        """`fields` has the new name of each that has one."""
        self.columns = {heading: fields.get(name, name) for heading, name in self.columns.items()}
        for person in self.people:
            person.fields = {fields.get(name, name): seen for name, seen in person.fields.items()}

    def saved(self) -> bytes:
        return json.dumps(asdict(self), indent=1).encode() + b"\n"


def memory_path(deck: Path) -> Path:
    return deck.with_suffix(".people.json")


def stored_memory(deck: Path) -> bytes:
    """Empty if there is none. Raises BadInput."""
    return Files().read(memory_path(deck), limits.TEXT_FILE_BYTES) if memory_path(deck).exists() else b""


def read_memory(deck: Path) -> Memory:
    """Raises BadInput."""
    try:
        stored = json.loads(stored_memory(deck) or "{}")
        return Memory(**stored | {"people": [Known(**person) for person in stored.get("people", ())]})
    except (ValueError, TypeError, AttributeError) as error:
        hint = "put back an earlier copy; or delete it, and the deck forgets who was left out or removed"
        raise BadInput("bad-memory", f"{memory_path(deck).name} is damaged", hint) from error


def remember(known: list[str], new: Iterable[str]) -> None:
    known += [one for one in dict.fromkeys(new) if one not in known]
