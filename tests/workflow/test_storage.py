import json

import numpy as np
import pytest

import handful
from handful.core.files import atomic_write
from handful.experiments.workflow.storage import save_result


def write_by_hand(path, version):
    """Format 1 as docs/workflow.md describes it. Every later release must open this."""
    header = {"format": version, "about": {"seed": 3}, "records": [{"kept": 2}, {"kept": 0}]}
    encoded = np.frombuffer(json.dumps(header).encode(), np.uint8)
    np.savez(path, header=encoded, **{"0/indices": np.array([4, 1])})


def test_format_one_opens(tmp_path):
    write_by_hand(tmp_path / "old.npz", 1)
    result = handful.load_result(tmp_path / "old.npz")
    assert (result.about, result.records) == ({"seed": 3}, [{"kept": 2}, {"kept": 0}])
    assert (result.arrays(0)["indices"].tolist(), result.arrays(1)) == ([4, 1], {})


def test_a_newer_format_is_refused(tmp_path):
    write_by_hand(tmp_path / "new.npz", 99)
    with pytest.raises(ValueError, match="newer Handful"):
        handful.load_result(tmp_path / "new.npz")


def test_no_pickle_is_stored(tmp_path):
    with pytest.raises(ValueError, match="pickle"):
        save_result(tmp_path / "a.npz", {}, [({}, {"objects": np.array([{}])})])
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_leaves_the_old_file(tmp_path):
    def write():
        with atomic_write(tmp_path / "a") as draft:
            draft.write_text("half")
            raise OSError("disk full")

    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match="disk full"):
        write()
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
