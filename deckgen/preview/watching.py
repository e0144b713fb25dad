"""Reading the deck again as soon as one of its files is saved."""

import threading

import watchfiles

from deckgen.preview.live import LiveDeck

_SETTLE_MS = 20  # an editor's save is often several writes and a rename
_LOOK_ANYWAY_MS = 1000  # network drives and containers may send no events


def watch(live: LiveDeck, stop: threading.Event) -> None:
    """Folders are watched, not files, since most programs save by replacing the file."""
    while not stop.is_set():
        folders = live.refresh().latest.files.folders()
        try:
            for _ in watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=_SETTLE_MS,
                debounce=10 * _SETTLE_MS,
                rust_timeout=_LOOK_ANYWAY_MS,
                yield_on_timeout=True,
                stop_event=stop,
                ignore_permission_denied=True,
            ):
                if live.refresh().latest.files.folders() != folders:
                    break
        except (OSError, RuntimeError):  # a folder went away, or the system has run out of watches
            stop.wait(_LOOK_ANYWAY_MS / 4000)
