"""The words that any export may use. Headers are spelled as `header_key` gives them."""

import re

# Those that tell what a row is, and whose. Counts and figures have theirs in the side's table of fields.
OF_ROWS = {
    "id": "playerid idplayer",
    "name": "name playername player fullname playerfullname personfullname namecommon lastnamefirstname "
    "lastfirst players athlete nameascii nombre jugador nom joueur nome giocatore jogador spieler naam "
    "speler 選手 選手名 名前 선수 선수명 이름 球員 球员 姓名",
    "first_name": "firstname first namefirst givenname playerfirstname prenom vorname voornaam",
    "last_name": "lastname last namelast surname familyname playerlastname apellido apellidos nachname "
    "achternaam cognome",
    "position": "possummary positionsummary pos position positions playerposition primaryposition positie "
    "positionabbreviation primarypositionabbreviation posicion posicao posizione 守備 ポジション 포지션",
    "season": "season yearid year seasonid gameyear yr temporada ano saison annee jahr 年度 연도",
    "class": "class cl classyear grade",
    "month": "month mon mes mois monat 月 월",
    "date": "date gamedate through asof fecha",
    "game": "gameid gid gamepk gamekey gamenumber game",
    "opponent": "opp opponent",
    "game_type": "gametype seasonphase seasontype",
    "team": "team tm teamabbreviation teamabbrev teamname club school schoolname college teamid "
    "equipo equipe チーム 球団 팀 팀명",
    "level": "level lev lvl",
    "league": "league lg",
    "stint": "stint round",
    "split": "split splits situation splitdescription",
    "age": "age playerage edad",
    "birth_date": "birthdate dateofbirth dob",
    "birth_year": "birthyear",
    "birth_month": "birthmonth",
    "suffix": "namesuffix",
}
# Beside innings, the headers that only pitching has.
OF_PITCHING = "era xera er earnedruns earnedrun whip bf tbf battersfaced bfp ipouts"
# Beside at-bats, these may be the opposing pitcher's.
PITCHERS_FIGURES = "fip k9 so9 bb9 fastballvelocity fastballavgspeed ffavgspeed"
# The headers with which a block of fielding starts. A catcher has SB and CS there.
FIELDING = frozenset(["tc", "po", "putouts", "pb", "inn", "fpct", "fld%", "fldpct"])
BATTING_GROUP = re.compile(r"(batting|hitting|offen[sc]e|bateo)(stats|statistics)?")

_MONTHS = (
    "jan january enero, feb february febrero, mar march marzo, apr april abril, may mayo, jun june junio, "
    "jul july julio, aug august agosto, sep sept september septiembre, oct october octubre, "
    "nov november noviembre, dec december diciembre"
)
MONTH_OF = {word: at + 1 for at, words in enumerate(_MONTHS.split(",")) for word in words.split()}

# The rest are matched against text as `cells.folded` gives it.
BLANK = re.compile(r"n/?a|#n/a|nan|null|none|<na>|[-–—.:/ ]*")
NO_LINE = re.compile(BLANK.pattern + r"|dn[pb]|did not (play|bat|pitch)|inj|injured|[id]l|inactive")
_HANDS = {
    "L": "l left lefty lh lhb lhh lhp",
    "R": "r right righty rh rhb rhh rhp",
    "S": "s b both switch sh shb",
}
HAND_OF = {word: hand for hand, words in _HANDS.items() for word in words.split()}
_YES = "1 true t yes y x p pitcher si verdadero wahr vrai"
_NO = "0 false f no n falso falsch faux"
FLAGS = dict.fromkeys(_YES.split(), 1.0) | dict.fromkeys(_NO.split(), 0.0)
LEVELS = {"MLB": r"(mlb?|maj(ors?)?)(-[an]l)?|[an]l|major l.*", "AAA": "aaa|triple.?a", "AA": "aa|double.?a"}
NO_ONE_LEVEL = re.compile(r"|.*[,/].*|(MAJ|MLB|A+\+?|RK)-+(MAJ|A+|F?RK)\b.*|MILB|MIN(ORS)?|ALL.*|TOTALS?")
_VENDORS = r"(steamer|zips|the bat|atc|depth charts|fgdc|oopsy|marcel|proj)\b.*"
# By field, the cells of rows that are not of a regular season as it was played.
LEFT_OUT = {
    "game_type": r"[^r]|.*(post|playoff|series|star|spring|exhib|wild|lcs|champ|pre).*",
    "level": f"{_VENDORS}|ros|postseason",
    "team": f"{_VENDORS}|average",
}
NOT_A_PLAYER = re.compile(
    r"^(totals?|totales|lgavg|rank in|\d+ players)\b"
    r"|\b(totals?|subtotal|averages?|avg|promedio|gesamt|opponents?)\W*($|per\b|for\b|\(|\d)"
    r"|^(team|league|mlb|sum|summe|mean|all( players| levels.*)?|overall|career|(non.?)?(pitchers|conference)"
    r"|equipo|(チーム)?[合総小]?計|[合总總][計计]|[합총소]?계)\W*$"
)
# A row with an id of its own is a player's, unless its name is one of these.
SURELY_NOT = re.compile(r"(?i)((team|league|grand|(non.?)?pitcher) )?(totals?|averages?)\W*|lgavg\b.*")
SPLIT = re.compile(r"(?i)vs?\.? .*|home|away|[12](st|nd) half|risp")
ALL_MONTHS = re.compile(r"(\d{4} )?(tot|totals?|all|season|full season|year)\.?")
ALL_SEASONS = re.compile(r"\b(career|totals?|yrs?|seasons?|avg|average)\b")
