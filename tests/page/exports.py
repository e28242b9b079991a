"""Two real exports of 2023, a player from each, and what the page should say of a trade."""

from tests.page.clubs import wins_text

BATTERS, PITCHERS = "exports/bbref_2023_midseason.txt", "pitching_exports/savant_custom_2023.csv"
OUTFIELDER, PITCHER = "Corbin Carroll", "Kevin Gausman"


def verdict_of(server, sides):
    get, give = server.http.post("/trade", json={"sides": sides}).json()["sides"]
    return (
        f"You get {wins_text(get['war'])} wins and give up {wins_text(give['war'])}. "
        f"The chance that you come out ahead is {get['chance_best']:.0%}."
    )
