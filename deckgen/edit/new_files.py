"""Writing files that must not replace any: all of them, or none."""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from deckgen.problems import BadInput, shown_path

NewFiles = dict[Path, bytes | Path]  # a Path is a file to copy


@contextlib.contextmanager
def written_new(contents: NewFiles) -> Iterator[None]:
    """They are removed again if the block fails. Raises BadInput."""
    with contextlib.ExitStack() as undo:
        for path, content in contents.items():
            try:
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(_remove, parent)
                with path.open("xb") as file:
                    undo.callback(_remove, path)
                    if isinstance(content, Path):
                        with content.open("rb") as original:
                            shutil.copyfileobj(original, file)
                    else:
                        file.write(content)
            except OSError as error:
                hint = "check that the disk has room, and that you may write to that folder"
                raise BadInput("cannot-write", f"cannot write {shown_path(path)}: {error.strerror}", hint) from error
        yield
        undo.pop_all()


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        (path.rmdir if path.is_dir() else path.unlink)()
