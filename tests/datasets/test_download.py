import hashlib
import os
import threading
import zipfile
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar

import pytest
from support import Project, small_study

from handful.catalogue.lookup import Catalogue
from handful.core.errors import InputError
from handful.datasets.download import fetch

CONTENT = b"x,label\n" + b"".join(b"%d.5,%c\n" % (i, b"ab"[i // 10]) for i in range(20))
CHECKSUM = f"sha256:{hashlib.sha256(CONTENT).hexdigest()}"


class Moody(SimpleHTTPRequestHandler):
    """At /429/cut/good it is busy, then breaks off, then gives the file."""

    asked: ClassVar = Counter()

    def do_GET(self):
        *moods, name = self.path.split("/")[1:]
        turn, self.path = self.asked[self.server, self.path], f"/{name}"
        self.asked[self.server, "/".join(["", *moods, name])] += 1
        if turn >= len(moods):
            return super().do_GET()
        self.send_response(200 if moods[turn] == "cut" else int(moods[turn]))
        self.send_header("Retry-After", "0")
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        return self.wfile.write(CONTENT[:9])


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("HANDFUL_DATA_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (served := tmp_path / "served").mkdir()
    (served / "good").write_bytes(CONTENT)
    (served / "wrong").write_bytes(CONTENT[:-3])
    handler = partial(Moody, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_the_next_url_is_tried(server, tmp_path):
    urls = [f"{server}/{name}" for name in ("absent", "wrong", "good")]
    assert fetch("set", "a.csv", CHECKSUM, urls, tmp_path / "out").read_bytes() == CONTENT


def test_a_busy_server_and_a_cut_connection_are_tried_again(server, tmp_path):
    urls = [f"{server}/cut/429/503/good"]
    assert fetch("set", "a.csv", CHECKSUM, urls, tmp_path / "out").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("path", "status"), [("404/good", "404 Not Found"), ("503/503/503/503/good", "503 Service")]
)
def test_a_refusal_that_will_not_pass_is_named(server, tmp_path, path, status):
    with pytest.raises(InputError, match=f"HTTP {status}"):
        fetch("set", "a.csv", CHECKSUM, [f"{server}/{path}"], tmp_path / "out")


def test_colleagues_can_read_a_download(server, tmp_path):
    before = os.umask(0o022)
    try:
        file = fetch("set", "a.csv", CHECKSUM, [f"{server}/good"], tmp_path / "out")
    finally:
        os.umask(before)
    assert file.stat().st_mode & 0o777 == 0o644


@pytest.mark.real_data
@pytest.mark.parametrize("name", ["wdbc", "satimage"])
def test_files_come_out_of_ucis_archives(mirror, server, tmp_path, name):
    files = Catalogue().source(name).files
    with zipfile.ZipFile(tmp_path / "served" / "uci.zip", "w") as archive:
        for file in files:
            archive.write(mirror / name / file.name, file.name)
    for file in files:
        assert file.urls[0].startswith("https://archive.ics.uci.edu/static/public/")
        url = f"{server}/uci.zip#{file.urls[0].partition('#')[2]}"
        fetch(name, file.name, file.checksum, [url], tmp_path / "out")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {file.name for file in files}


@pytest.mark.parametrize("name", ["absent", "wrong", "good#member"])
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
    assert len(list(tmp_path.glob("data/readings/mine-*"))) == 1
