"""The words that any export may use. Headers are spelled as `headers.header_key` gives them."""

import re

# Of several headers for a field the earliest listed is taken, but two of a count are ambiguous.
HEADERS = {
    "id": "playerid idplayer batterid id",
    "name": "name playername player fullname playerfullname personfullname namecommon battername batter "
    "hitter lastnamefirstname lastfirst players athlete nameascii nombre jugador bateador nom joueur nome "
    "giocatore jogador spieler naam speler 選手 選手名 名前 선수 선수명 이름 球員 球员 姓名",
    "first_name": "firstname first namefirst givenname playerfirstname prenom vorname voornaam",
    "last_name": "lastname last namelast surname familyname playerlastname apellido apellidos nachname "
    "achternaam cognome",
    "at_bats": "ab abs atbats atbat vb turnos turnosalbate vecesalbate 打数 打數 타수",
    "hits": "h hits hit basehits bh 安打 안타",
    "doubles": "2b x2b h2b b2 doubles double dobles 二塁打 二壘安打 2루타",
    "triples": "3b x3b h3b b3 triples triple 三塁打 三壘安打 3루타",
    "home_runs": "hr hrs homeruns homerun homers hmrun jonrones 本塁打 全壘打 홈런",
    "walks": "bb walks walk baseonballs basesonballs boletos 四球 볼넷",
    "intentional_walks": "ibb intentionalwalks intentionalwalk intentwalk 故意四 敬遠 고의4구",
    "hit_by_pitch": "hbp hp hitbypitch hitbypitches 死球 사구",
    "sacrifice_flies": "sf sacflies sacfly sacrificeflies sacrificefly 犠飛 희비",
    "strikeouts": "so k ks strikeouts strikeout struckout ponches 三振 삼진",
    "hits_and_at_bats": "hab",
    "xba": "xba estba",
    "xwoba": "xwoba estwoba",
    "future_at_bats": "futureatbats futureab",
    "pitcher": "pitcher ispitcher pitcherflag",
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
    "games": "g gp games gamesplayed",
    "innings": "ip inningspitched formattedip",
    "pitching": "era xera er earnedruns earnedrun whip bf tbf battersfaced",
    # Read only in a file of projections.
    "avg": "avg ba battingavg battingaverage",
    "obp": "obp onbasepercent",
    "slg": "slg slgpercent",
    "ops": "ops",
    "woba": "woba",
    "k_rate": "krate k% so% kpct",
    "bb_rate": "bbrate bb% bbpct",
    "hr_rate": "hrrate hr%",
}
# Beside a count's header, these words make it a pitcher's or a fielder's.
NOT_BATTING = re.compile(r"\b(p|pitch(ing|er|eo)|allowed|against|opp|fielding|catching|defen[sc]e)\b")
BATTING_GROUP = re.compile(r"(batting|hitting|offen[sc]e|bateo)(stats|statistics)?")

_MONTHS = (
    "jan january enero, feb february febrero, mar march marzo, apr april abril, may mayo, jun june junio, "
    "jul july julio, aug august agosto, sep sept september septiembre, oct october octubre, "
    "nov november noviembre, dec december diciembre"
)
MONTH_OF = {word: at + 1 for at, words in enumerate(_MONTHS.split(",")) for word in words.split()}

# The rest are matched against text as `cells.folded` gives it.
BLANK = re.compile(r"n/?a|#n/a|nan|null|none|<na>|[-–—.:/ ]*")
NO_LINE = re.compile(BLANK.pattern + r"|dn[pb]|did not (play|bat)|inj|injured|[id]l|inactive")
_YES, _NO = "1 true t yes y x p pitcher si verdadero wahr vrai", "0 false f no n falso falsch faux"
FLAGS = dict.fromkeys(_YES.split(), 1.0) | dict.fromkeys(_NO.split(), 0.0)
LEVELS = {"MLB": r"(mlb?|maj(ors?)?)(-[an]l)?|[an]l|major l.*", "AAA": "aaa|triple.?a", "AA": "aa|double.?a"}
NO_ONE_LEVEL = re.compile(r"|.*[,/].*|(MAJ|MLB|A+\+?|RK)-+(MAJ|A+|F?RK)\b.*|MILB|MIN(ORS)?|ALL.*|TOTALS?")
_VENDORS = r"(steamer|zips|the bat|atc|depth charts|fgdc|oopsy|marcel|proj)\b.*"
# By field, the cells of rows that are not of a regular season as it was played.
LEFT_OUT = (
    ("game_type", r"[^r]|.*(post|playoff|series|star|spring|exhib|wild|lcs|champ|pre).*"),
    ("level", f"{_VENDORS}|ros|postseason"),
    ("team", f"{_VENDORS}|average"),
)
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
