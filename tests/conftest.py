import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def mirror():
    return Path(os.environ["HANDFUL_DATA_MIRROR"]).resolve()


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDFUL_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def pytest_collection_modifyitems(items):
    if not os.environ.get("HANDFUL_DATA_MIRROR"):
        for item in items:
            if "real_data" in item.keywords:
                item.add_marker(pytest.mark.skip(reason="HANDFUL_DATA_MIRROR is not set"))
