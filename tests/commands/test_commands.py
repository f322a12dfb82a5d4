import http.client
import json
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest

from inbox.core import clock
from tests.support.commands import Install, wait_until
from tests.support.provider_server import ProviderServer

ROOT = Path(__file__).parents[2]


def chat(key, *, dated=True):
    said = {"role": "customer", "text": "I live at 14 Elm Road", "at": clock.now().isoformat() if dated else None}
    return {"id": key, "customer": {"identifier": key}, "messages": [said, {"role": "note", "text": "Private"}]}


@pytest.fixture
def install(tmp_path, database_url):
    return Install(tmp_path, REGULARS_DATABASE_URL=database_url, OPENAI_API_KEY="sk-switches-nothing-on")


def test_init_token_import_and_serve(install):
    install.init()
    install.run("import", install.write("plain.jsonl", chat("plain")))
    for _ in range(2):
        install.run("import", install.write("learn.jsonl", chat("dated"), chat("undated", dated=False)), "--learn")
    with install.started() as server:
        install.api("/conversations", chat("live", dated=False))
        install.settle()
        facts = {key: install.api(f"/customers/{key}/memory")["facts"] for key in ("plain", "dated", "undated", "live")}
        assert {key: len(found) for key, found in facts.items()} == {"plain": 0, "dated": 1, "undated": 0, "live": 1}
        assert len(install.api("/conversations/dated")["messages"]) == 2

        connection = http.client.HTTPConnection(install.address.removeprefix("http://"))
        headers = {"Authorization": f"Bearer {install.token}"}
        connection.request("POST", "/api/v1/conversations", iter([json.dumps(chat("chunked")).encode()]), headers)
        assert json.load(connection.getresponse())["id"] == "chunked"
        connection.request("POST", "/api/v1/conversations", headers=headers | {"Content-Length": str(10**10)})
        assert connection.getresponse().status == 413
        connection.close()
    assert (server.log[1:], server.returncode) == ([], 0)


def test_serve_prints_a_set_up_link_and_refuses_another_key(install):
    with install.started() as server:
        assert b"Create your workspace" in urlopen(wait_until(lambda: server.log[1:])[0].split()[-1]).read()
    assert "another secret key" in install.run("token", "x", succeeds=False, REGULARS_SECRET_KEY="k" * 40).stderr


@pytest.mark.sqlite_only
def test_a_bad_line_is_named_and_nothing_is_imported(install):
    install.init()
    name = install.write("bad.jsonl", chat("one"), chat("two") | {"status": "done"})
    assert "bad.jsonl, line 2: status" in install.run("import", name, succeeds=False).stderr
    assert b"Elm Road" not in b"".join(path.read_bytes() for path in (install.folder / "data").glob("regulars*"))


def test_preview_needs_no_database(install):
    result = json.loads(install.run("preview", install.write("a.jsonl", chat("one"))).stdout)
    assert result["facts"] == [
        {"field": "address", "value": "14 Elm Road", "quote": "I live at 14 Elm Road", "label": "Home"}
    ]
    assert (result["summary"], result["masked"]) == (None, ["I live at 14 Elm Road"])
    assert not (install.folder / "data").exists()


def test_preview_uses_the_provider_in_the_environment(install):
    with ProviderServer() as provider:
        provider.answer()
        result = install.run(
            "preview", install.write("a.jsonl", chat("one")), REGULARS_AI_BASE_URL=provider.url, REGULARS_AI_MODEL="m"
        )
    assert (len(provider.requests), json.loads(result.stdout)["facts"]) == (1, [])


def test_the_demo_runs_from_the_wheel_and_leaves_the_real_data_alone(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    # The folder that a command runs in comes first on its import path.
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    shipped = {path.relative_to(tmp_path / "inbox") for path in (tmp_path / "inbox").rglob("*")}
    assert {
        path.relative_to(ROOT) for folder in ("static", "templates") for path in (ROOT / folder).rglob("*.*")
    } <= shipped
    install = Install(tmp_path)
    with install.started("demo"):
        assert b"data-workspace" in urlopen(f"{install.address}/demo/shop").read()
    assert not (tmp_path / "data").exists()
