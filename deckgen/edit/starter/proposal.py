"""An import of people as plain data: where they come from, what the user chose, and what would be written."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from deckgen.base.problems import Problem
from deckgen.edit.starter.memory import Memory

Status = Literal["new", "changed", "unchanged", "left-out"]
Reason = Literal["refused", "no-consent", "hidden", "no-name", "removed", "not-listed", "chosen"]
REASONS: dict[Reason, str] = {
    "refused": "said no to being on a card",
    "no-consent": "did not say yes to being on a card",
    "hidden": "is in a hidden row",
    "no-name": "gave no name",
    "removed": "was left out or removed earlier",
    "not-listed": "has a photo, but is not in the list",
    "chosen": "was left out by you",
}


@dataclass(frozen=True)
class Sources:
    """Where the people come from."""

    photos: Path | None = None  # a folder; `photos.unzip` makes one of a zip
    listed: Path | None = None
    # Called before the first photo is framed, which is the time to get the models.
    before_framing: Callable[[], None] = field(default=lambda: None)
    progress: Callable[[str], None] = field(default=lambda doing: None)
    deck: Path | None = None  # for a new deck: another, whose people it takes as they are


@dataclass(frozen=True)
class Choices:
    """What the user has decided. People go by their `key`, and photos by their file's name."""

    columns: Mapping[str, str | int] = field(default_factory=dict)  # by field: a heading or `column`; "" for none
    photos: Mapping[str, str] = field(default_factory=dict)  # "" for none
    included: Mapping[str, bool] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)


class Question(NamedTuple):
    """A column of the list. Hidden ones are never shown."""

    column: int  # from 0
    heading: str
    sample: str
    field: str  # empty if it is not printed


@dataclass(frozen=True)
class Proposed:
    """One person, and what the import does to their card."""

    key: str  # the same whatever is chosen
    name: str
    status: Status
    reason: Reason | None = None  # why they are left out
    photo: Path | None = None  # what their card will show
    changes: Mapping[str, str] = field(default_factory=dict)  # the fields to write; "picture" if the photo changes
    card: int | None = None  # its position in the deck. If they are left out, it is removed.
    tag: str = ""  # ties their card to the deck's memory

    @property
    def may_include(self) -> bool:
        return self.reason not in ("refused", "hidden")


def photo_key(photo: Path) -> str:
    """Including this key makes the photo a card of its own."""
    return f"photo {photo.name}"


@dataclass(frozen=True)
class Proposal:
    sources: Sources
    fields: Sequence[str] = ()  # those that a question can fill
    questions: Sequence[Question] = ()
    # The candidates for each field that only the user can find the question for. All must be settled first.
    open_questions: Mapping[str, Sequence[Question]] = field(default_factory=dict)
    categories: Mapping[str, str] = field(default_factory=dict)  # the heading of each number question, by its field
    people: Sequence[Proposed] = ()
    photos: Sequence[Path] = ()  # all that can be chosen
    doubtful: Mapping[Path, Sequence[str]] = field(default_factory=dict)  # unused photos, and whose each may be, by key
    problems: Sequence[Problem] = ()
    memory: Memory = field(default_factory=Memory)  # what the deck remembers afterwards
    erased: Sequence[Path] = ()  # the deck's copies of the photos of people who have since refused
