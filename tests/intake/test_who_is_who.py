"""Simulated leagues, as five sites would save them."""

from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.intake import five_sites
from tests.intake.files import reading
from tests.intake.five_sites import SEASON, league, pairs_made, true_pairs
from truetalent.identity.joining import joined
from truetalent.identity.roll import Roll

seeded = settings(derandomize=True, database=None, deadline=None)


def read(files, roles=None, **options):
    further = {role: text for role, text in files.items() if role in (roles or files) and role != "players"}
    return reading(files["players"], season=SEASON, **further, **options)


def test_nearly_every_true_pair_is_joined_and_none_wrongly():
    found = expected = namesakes = 0
    for seed in range(8):
        men = league(seed)
        made, true = pairs_made(read(five_sites.files(men)).players), true_pairs(men)
        assert made - true == set()
        found, expected = found + len(made), expected + len(true)
        namesakes += len(men) - len({(man.given, man.surname) for man in men})
    assert namesakes > 100
    assert found >= 0.995 * expected


def test_a_register_joins_everyone_by_id():
    men = league(0)
    found = read(five_sites.files(men), people=five_sites.register(men))
    assert pairs_made(found.players) == true_pairs(men)
    assert [each["by_name"] for each in found.matching] == [0] * 5
    assert [note for note in found.notes if note.code] == []


def test_a_sound_run_warns_of_nothing_and_says_a_line_a_file():
    men = list({(man.given[1], man.surname): man for man in league(1, 300) if not man.middle}.values())
    men = [man for man in men if man.given[0] == man.given[1]]
    notes = read(five_sites.files(men)).notes
    assert [note.message for note in notes if note.code] == []
    assert Counter(note.message.partition(":")[0] for note in notes)["history"] == 1
    assert len(notes) <= 8


def test_nobody_is_kept_twice():
    men = league(2)
    players = read(five_sites.files(men), keep_absent=True).players
    numbers = [round(each * 1e5) for each in players.preseason_projection["avg"].tolist() if each == each]
    assert len(numbers) == len(set(numbers)) > 700
    assert len(men) - 30 < len(players) <= len(men) + 5


FURTHER = ["history", "minors", "statcast", "preseason_projection"]


@settings(seeded, max_examples=15)
@given(st.integers(0, 10**6), st.permutations(FURTHER))
# Each of these leagues has namesakes of one age or of one club, over whom two files disagree.
@example(35, ["preseason_projection", "minors", "history"])
@example(117, ["preseason_projection", "statcast", "history", "minors"])
@example(121, ["statcast", "minors"])
@example(370, ["preseason_projection", "minors"])
def test_a_further_file_never_undoes_a_true_join(seed, roles):
    men = league(seed, 400)
    files, true, before = five_sites.files(men, seed), true_pairs(men), set()
    for count in range(1, len(roles) + 1):
        made = pairs_made(read(files, roles[:count]).players)
        assert before & true <= made
        before = made


def test_a_prospect_of_his_name_and_age_does_not_take_a_regulars_place():
    regulars = list(enumerate(f"Al {name}" for name in five_sites.SURNAMES[:60]))
    prospects = list(enumerate((f"Bo {name}" for name in five_sites.SURNAMES[:60]), start=100))
    files = {
        "players": "Name,Age,AB,H\n" + "".join(f"{name},24,200,50\n" for _, name in regulars),
        "statcast": "Name,mlbID,xBA\n" + "".join(f"{name},{n + 1},.3\n" for n, name in regulars),
        "minors": "Name,mlbID,Age,Level,AB,H\n"
        + "".join(f"{name},{n},24,AAA,90,20\n" for n, name in [*prospects, (999, "Al Ashford")]),
    }
    players = read(files).players
    assert (players["xba"][0], len(players.history)) == (0.3, 0)


@pytest.mark.parametrize("seed", [7, 25])
def test_a_file_that_barely_tells_two_namesakes_apart_gives_way_to_one_that_does(seed):
    men = league(seed)
    assert pairs_made(read(five_sites.files(men)).players) <= true_pairs(men)


def roll(men):
    """Of (name, age, club, ids)."""
    return Roll.of_cards(
        [
            (ids, name, None, None, club, None, None, age, None, None, None, None)
            for name, age, club, ids in men
        ]
    )


@st.composite
def crowded_lists(draw):
    """Lists of a few men, most of them namesakes, with each fact in some lists only."""
    facts = st.tuples(
        st.sampled_from(["Al Ash", "Al Ash Jr.", "Bo Birch"]), st.integers(22, 27), st.sampled_from("ABC")
    )
    men = draw(st.lists(facts, min_size=2, max_size=6))
    lists = []
    for _ in range(draw(st.integers(2, 4))):
        has_age, has_club = draw(st.booleans()), draw(st.booleans())
        systems = draw(st.sets(st.sampled_from(["x", "y"])))
        numbers = draw(st.lists(st.sampled_from(range(len(men))), min_size=1, unique=True))
        lists.append(
            [
                (
                    men[n][0],
                    men[n][1] if has_age else None,
                    men[n][2] if has_club else None,
                    dict.fromkeys(systems, str(n)),
                )
                for n in numbers
            ]
        )
    return lists


def partition(lists, order):
    everyone, men = joined([roll(lists[place]) for place in order]), {}
    for at, place in enumerate(order):
        for row, man in enumerate(everyone.men(at).tolist()):
            men.setdefault(man, set()).add((place, row))
    return set(map(frozenset, men.values()))


@settings(seeded, max_examples=200)
@given(crowded_lists())
def test_no_two_men_become_one(lists):
    for man in partition(lists, range(len(lists))):
        assert len({place for place, _ in man}) == len(man)
        ids = {pair for place, row in man for pair in lists[place][row][3].items()}
        assert len({system for system, _ in ids}) == len(ids)
        own_age = next((lists[0][row][1] for place, row in man if place == 0), None)
        assert all(abs((lists[place][row][1] or own_age) - own_age) <= 1 for place, row in man if own_age)


@settings(seeded, max_examples=200)
@given(crowded_lists(), st.data())
def test_the_files_order_does_not_matter(lists, data):
    order = [0, *data.draw(st.permutations(range(1, len(lists))))]
    assert partition(lists, order) == partition(lists, range(len(lists)))


@pytest.mark.parametrize("seed", [1, 2])
def test_nor_does_that_of_their_rows(seed):
    men = league(3, 400)
    one, other = (pairs_made(read(five_sites.files(men, each)).players) for each in (0, seed))
    assert one == other
