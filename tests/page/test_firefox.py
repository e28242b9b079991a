"""The main path in Firefox. Playwright drives only its own build of it, so this speaks WebDriver BiDi."""

import json
import os
import re
import shutil

import pytest
from websockets.sync.client import connect

from benchmarks.rig.processes import Process, eventually
from tests.data import data_file, unavailable
from tests.page.clubs import LAST_WEEK, THIS_WEEK, last_week, this_week, three_files
from tests.page.exports import BATTERS, OUTFIELDER, PITCHER, PITCHERS, verdict_of
from truetalent.output.written import average_text


class Tab:
    def __init__(self, socket):
        self._socket, self.faults = socket, []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(120)))["type"] == "event":
            self.faults += [reply["params"]["text"]] if reply["params"]["level"] == "error" else []
        assert reply["type"] == "success", reply
        return reply["result"]

    def act(self, method, **params):
        return self.call(method, context=self.context, **params)

    def run(self, script):
        done = self.call(
            "script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True
        )
        return done.get("result", {})

    def find(self, selector):
        script = f"(e => (e?.scrollIntoView({{block: 'center'}}), e))(document.querySelector({selector!r}))"
        return {"sharedId": eventually(lambda: self.run(script).get("sharedId"))}

    def text(self, selector):
        self.find(selector)
        return self.run(f"document.querySelector({selector!r}).textContent")["value"].replace("\xa0", " ")

    def click(self, selector):
        origin = {"type": "element", "element": self.find(selector)}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def set(self, selector, value):
        self.find(selector)
        told = "['input', 'change'].forEach(type => e.dispatchEvent(new Event(type, {bubbles: true})))"
        self.run(f"(e => {{e.value = {value!r}; {told}}})(document.querySelector({selector!r}))")


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    home = tmp_path_factory.mktemp("firefox")
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        unavailable("firefox is not on PATH; on Debian, apt-get install firefox-esr")
    command = [firefox, "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"]
    with Process(command, os.environ | {"HOME": str(home)}) as running:
        address = eventually(lambda: re.search(r"ws://\S+(?=\n)", running.output))[0]
        with connect(f"{address}/session", proxy=None) as socket:
            yield Tab(socket)


def test_from_three_files_to_a_comparison(tab, server, tmp_path):
    server.fit(last_week(), name="firefox", as_of=LAST_WEEK)
    files = three_files(this_week())
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    tab.act("browsingContext.navigate", url=server.url, wait="complete")
    tab.act("input.setFiles", element=tab.find("#file"), files=[str(tmp_path / name) for name in files])
    for name, role in zip(files, ("players", "history", "history"), strict=True):
        tab.set(f"[aria-label='What {name} holds']", role)
    tab.set("[name=name]", "firefox")
    tab.set("[name=as_of]", THIS_WEEK)
    tab.click("button.primary[value=fit]")
    tab.click("button[value=join]")

    for name, value in ("team", "ELM"), ("position", "SS"), ("since", LAST_WEEK):
        tab.set(f".filters [name={name}]", value)
    asked = {"team": "ELM", "position": "SS", "stats": "woba", "sort": "-woba"}
    best, *others = server.http.get("/fits/firefox/players", params=asked).json()["predictions"]
    assert tab.text(".moved h2") == "Better since Jul 20"
    tab.click(".table a.name")
    assert tab.text(".reasons strong") == f"Expect {average_text(best['stats']['woba']['predicted'])}."
    assert "on Jul 27" in tab.text(".trajectory p")
    tab.click(".his button")
    tab.find(".tray .chip")
    for player in others[:2]:
        tab.click(f".pick input[value={player['id']}]")
    tab.click(".tray .primary")
    assert tab.text(".verdict .sentence").startswith(best["name"])
    tab.find("[data-name=weights] .xtick")
    assert tab.faults == []


def test_from_two_exports_to_a_trade(tab, server):
    for name, export in ("fox pitchers", PITCHERS), ("fox batters", BATTERS):
        tab.act("browsingContext.navigate", url="about:blank", wait="complete")
        tab.act("browsingContext.navigate", url=server.url, wait="complete")
        tab.act("input.setFiles", element=tab.find("#file"), files=[str(data_file(export))])
        tab.set("[name=name]", name)
        tab.set("[name=season]", "2023")
        tab.click("button.primary[value=fit]")
        tab.find(".table a.name")
    for name, value in ("bats", "L"), ("position", "OF"), ("search", "carroll"):
        tab.set(f".filters [name={name}]", value)
    tab.click(".table a.name")
    assert "points less" in tab.text(".why .sentence")
    tab.set("[name=his_park]", "COL")
    tab.set("[name=his_seasons_ahead]", "1")
    eventually(lambda: "the whole of 2024, in the park of the Rockies" in tab.text(".line .hint"))
    tab.click(".his [data-focus=get]")
    tab.set(".give input", "gausman")
    tab.click(".found button")
    sides = [[{"fit": "fox batters", "player": OUTFIELDER}], [{"fit": "fox pitchers", "player": PITCHER}]]
    assert tab.text(".outcome .sentence") == verdict_of(server, sides)
    assert tab.faults == []
