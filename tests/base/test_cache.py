import os

from deckgen.base import limits
from deckgen.base.cache import cached


def test_the_cache_keeps_within_its_limit_by_dropping_what_went_unused_longest(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(limits, "CACHE_BYTES", 100_000)
    foreign = tmp_path / "other" / ("a" * 32)
    foreign.parent.mkdir()
    foreign.write_bytes(b"another program's")
    made = []

    def fetch(key):
        for path in tmp_path.glob("*/*"):  # some disks keep only whole seconds
            os.utime(path, (0, path.stat().st_mtime - 10))
        return cached("pictures", key, lambda: made.append(key) or key.encode().ljust(5_000))

    for number in range(60):
        assert fetch(str(number)).strip() == str(number).encode()
        fetch("favourite")
        assert sum(path.stat().st_size for path in tmp_path.glob("*/*")) <= 100_000
    for key in ("59", "0"):
        fetch(key)
    assert [made.count(key) for key in ("favourite", "59", "0")] == [1, 1, 2]
    assert foreign.exists()
