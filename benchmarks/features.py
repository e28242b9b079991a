"""Each feature through the library, HTTP, the command and the page, on the simulated league."""

import shutil
import subprocess
from urllib.parse import urlencode
from uuid import uuid4

from playwright.sync_api import sync_playwright

import truetalent
from benchmarks import exports, league
from benchmarks.rig.browsing import OFFLINE, visiting
from benchmarks.rig.processes import TRUETALENT, Server
from benchmarks.tables import SIZES, duration
from benchmarks.timing import Post, usual_seconds
from truetalent.limits import MAX_REPORT_PLAYERS
from truetalent.sides.stat_table import STATS

SEED = 21
FACES = ("library", "HTTP", "command", "page")
OTHER_FILES = ("history", "minors", "statcast")
# A crowd of 25,000 would be taken for a league of its own, which has no parks and no wins. Nor could its
# lines tell the day.
OF_THE_MAJORS = {"season": exports.SEASON, "league": "mlb"}
EARLIER, TODAY = "2026-06-15", "2026-06-30"
DATED = ("--as-of", TODAY)


def rows(database_url, folder):
    with Server(database_url) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", *OFFLINE]
        )
        with visiting(browser) as visitor:
            by_size = [Features(size, server, visitor, folder).timed() for size in SIZES]
            for (work, small), (_, large) in zip(*by_size, strict=True):
                cells = [" / ".join(pair) for pair in zip(small, large, strict=True)]
                yield work, *cells, *[""] * (len(FACES) - len(cells))
    yield "`--help`", "", "", duration(usual_seconds(command("--help"))), ""


class Features:
    """Each feature is a method, which returns a call for each of `FACES` that has it."""

    def __init__(self, count, server, visitor, folder):
        self.server, self.visitor, self.folder = server, visitor, folder / str(count)
        self.count = count
        exports.write(self.folder, count, SEED)
        self.name, self.file = f"league-{count}", self.folder / "players.csv"
        self.others = {role: self.folder / f"{role}.csv" for role in OTHER_FILES} | OF_THE_MAJORS
        self.flags = [each for name, value in self.others.items() for each in (f"--{name}", value)]
        self.fits, self.ids = [], []
        for day, file in (EARLIER, self.folder / "earlier.csv"), (TODAY, self.file):
            self.fits.append(truetalent.fit(file, as_of=day, **self.others))
            self.ids.append(self._upload(file, name=self.name, as_of=day).json()["id"])
        self.fit = self.fits[-1]
        self.newer = league.columns_of(league.a_week_later(league.records(count, SEED)))

    def timed(self):
        for work, calls in self.works().items():
            times = [duration(usual_seconds(call)) if call else "past its limit" for call in calls]
            # Or the page would go on drawing while the next is timed.
            self.visitor.page.goto("about:blank")
            yield work, times

    def works(self):
        return {
            "fit from CSV": self.from_file(".csv"),
            "fit from xlsx": self.from_file(".xlsx"),
            "fit from an HTML table": self.from_file(".html"),
            "fit from four files": self.from_several_files(),
            "predict three stats": self.predicting(stats=league.THREE_STATS),
            "every stat, with `explain`": self.predicting("--explain", stats=list(STATS), explain=True),
            "another park, hand and season": self.predicting(
                *("--park", "COL", "--against", "L", "--seasons-ahead", 2),
                stats=league.THREE_STATS,
                park="COL",
                against="L",
                seasons_ahead=2,
            ),
            "totals and wins": self.predicting(stats=["pa", "hr", "r", "rbi", "war"]),
            "pitchers: fit, totals and wins": self.pitching(),
            "a trade of three, for three seasons": self.trading(),
            "board, with `since`": self.board(),
            "trajectory": self.trajectory(),
            "compare 20": self.comparing(),
            "backtest, with baselines and rows": self.backtesting(),
            "report": self.reporting(),
        }

    def from_file(self, suffix):
        file = self.file.with_suffix(suffix)
        return (
            lambda: truetalent.fit(file),
            Post(f"{self.server.url}/fit", file.read_bytes(), "text/csv"),
            command("predict", file),
            lambda: self._submit_on_page(file),
        )

    def from_several_files(self):
        return (
            lambda: truetalent.fit(self.file, **self.others),
            lambda: self._upload(self.file),
            command("predict", self.file, *self.flags),
        )

    def predicting(self, *flags, **options):
        stats = ",".join(options["stats"])
        return (
            lambda: self.fit.predict(self.newer, **options),
            Post(f"{self.server.url}/predict", {"fit": self.name, "players": self.newer} | options),
            command("predict", self.file, *self.flags, *DATED, "--format", "csv", "--stats", stats, *flags),
        )

    def pitching(self):
        file, stats = self.folder / "pitchers.csv", ["era", "ip", "so", "war"]
        options = {"league": "mlb", "as_of": TODAY, "name": f"{self.name}-pitchers"}
        fit = Post(f"{self.server.url}/fit?{urlencode(options)}", file.read_bytes(), "text/csv")
        predict = Post(
            f"{self.server.url}/predict", {"fit": options["name"], "stats": stats, "shape": "columns"}
        )
        flags = ("--league", "mlb", *DATED, "--stats", ",".join(stats), "--format", "csv")
        return (
            lambda: truetalent.fit(file, **options).predict(stats=stats),
            lambda: (fit(), predict()),
            command("predict", file, *flags),
        )

    def trading(self):
        sides = [["sim7", "sim8"], ["sim9"]]
        entries = ([f"{self.ids[-1]}:3:{player}" for player in side] for side in sides)
        in_address = dict(zip(("get", "give"), entries, strict=True))
        return (
            lambda: self.fit.trade(*sides, seasons=3),
            Post(f"{self.server.url}/trade", {"fit": self.name, "sides": sides, "seasons": 3}),
            command("trade", self.file, *map(",".join, sides), "--seasons", 3, *self.flags, *DATED),
            self._opening(urlencode(in_address, doseq=True), ".outcome tbody tr", "#/trade"),
        )

    def board(self):
        options = {"stats": ",".join(league.THREE_STATS), "sort": "-woba_change", "since": self.ids[0]}
        earlier = self.folder / "earlier.csv"
        return (
            lambda: self.fit.board(self.fits[0], stats=league.THREE_STATS, sort="-woba_change"),
            self._getting(f"/fits/{self.name}/players?{urlencode(options)}"),
            command("board", self.file, *self.flags, "--since", earlier, "--sort", "-woba_change"),
            self._opening(f"since={self.ids[0]}", ".moved a"),
        )

    def trajectory(self):
        return (
            lambda: truetalent.trajectory(self.fits, "sim7", stats=["woba"]),
            self._getting(f"/fits/{self.name}/players/sim7?stats=woba"),
            command("trajectory", "sim7", self.folder / "earlier.csv", self.file, *self.flags),
            self._opening("player=sim7", ".sheet .trajectory svg"),
        )

    def comparing(self):
        ids = [f"sim{number}" for number in range(100, 120)]
        return (
            lambda: self.fit.compare(*ids, stat="woba"),
            Post(f"{self.server.url}/compare", {"fit": self.name, "players": ids, "stat": "woba"}),
            command("compare", self.file, *ids, *self.flags, "--stat", "woba"),
            self._opening(urlencode({"pick": ids, "compare": 1}, doseq=True), ".verdict tbody tr"),
        )

    def backtesting(self):
        file = self.folder / "backtest.csv"
        return (
            lambda: truetalent.backtest(file, stat="woba", rows=True),
            Post(f"{self.server.url}/backtest?stat=woba&rows=true", file.read_bytes(), "text/csv"),
            command("backtest", file, "--stat", "woba", "--rows", "--format", "csv"),
        )

    def reporting(self):
        return (
            self.fit.to_report,
            self._getting(f"/reports/fits/{self.name}") if self.count <= MAX_REPORT_PLAYERS else None,
            command("predict", self.file, *self.flags, "--report", self.folder / "report.html"),
        )

    def _upload(self, file, **options):
        files = {"players": file} | {role: self.others[role] for role in OTHER_FILES}
        reply = self.server.http.post(
            "/fit",
            params=options | OF_THE_MAJORS,
            files={role: path.read_bytes() for role, path in files.items()},
            headers={"Prefer": "wait=100"},
        )
        assert reply.status_code == 201, reply.text
        return reply

    def _getting(self, path):
        return lambda: self.server.http.get(path).raise_for_status()

    def _visit(self, address=""):
        # Only the fragment differs between addresses, and that alone would load nothing.
        self.visitor.page.goto("about:blank")
        self.visitor.visit(self.server, address)

    def _opening(self, query, shown, path=None):
        def opened():
            self._visit(f"{path or f'#/fits/{self.ids[-1]}'}?{query}")
            self.visitor.page.wait_for_selector(shown)

        return opened

    def _submit_on_page(self, file):
        self._visit()
        # The page would ask before it took a name that is in use.
        self.visitor.choose(f"{uuid4().hex[:8]}{file.suffix}", file.read_bytes())
        self.visitor.press("Predict")
        self.visitor.page.wait_for_selector(".players tbody tr")


def command(*arguments):
    return lambda: subprocess.run([*TRUETALENT, *map(str, arguments)], check=True, capture_output=True)
