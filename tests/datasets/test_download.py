import hashlib
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import Project, small_study

from handful.core.errors import InputError
from handful.datasets.download import fetch

CONTENT = b"x,label\n" + b"".join(b"%d.5,%c\n" % (i, b"ab"[i // 10]) for i in range(20))
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("HANDFUL_DATA_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (served := tmp_path / "served").mkdir()
    (served / "good").write_bytes(CONTENT)
    (served / "wrong").write_bytes(CONTENT[:-3])
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_the_next_url_is_tried(server, tmp_path):
    urls = [f"{server}/{name}" for name in ("absent", "wrong", "good")]
    assert fetch("set", "a.csv", CHECKSUM, urls, tmp_path / "out").read_bytes() == CONTENT


@pytest.mark.parametrize("name", ["absent", "wrong"])
def test_a_failure_names_the_file_the_url_and_where_to_put_a_copy(server, tmp_path, name):
    with pytest.raises(InputError, match=rf"a\.csv.*{server}/{name}.*MIRROR/set/a\.csv"):
        fetch("set", "a.csv", CHECKSUM, [f"{server}/{name}"], tmp_path / "out")
    assert list((tmp_path / "out").iterdir()) == []


def test_the_mirror_comes_first_and_is_verified_too(server, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDFUL_DATA_MIRROR", str(tmp_path))
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "a.csv").write_bytes(CONTENT)
    assert fetch("set", "a.csv", CHECKSUM, [f"{server}/absent"], tmp_path / "one").exists()
    (tmp_path / "set" / "a.csv").write_bytes(b"other")
    with pytest.raises(InputError, match=r"mirror's a\.csv does not have the checksum"):
        fetch("set", "a.csv", CHECKSUM, [f"{server}/good"], tmp_path / "two")


def test_the_workflow_downloads_a_users_entry(server, tmp_path):
    files = [{"name": "a.csv", "checksum": CHECKSUM, "urls": [f"{server}/good"]}]
    benchmarks = [{"dataset": "mine", "budgets": [1]}]
    config = small_study(datasets={"mine": {"files": files}}, benchmarks=benchmarks)
    Project(tmp_path, config).run("--until", "read")
    assert [path.read_bytes() for path in tmp_path.glob("data/raw/*/a.csv")] == [CONTENT]
    assert len(list(tmp_path.glob("data/readings/mine-*.npz"))) == 1
