"""The files that people keep, and the rule that no deck is ever dropped."""

import io
import itertools
import json
import re
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis

from ..helpers import DATA, PACK, refused, thorough

KEPT = DATA / "kept-decks"
EXPECTED = dict(line.split(" ", 1) for line in (KEPT / "expected.txt").read_text().splitlines())
DECKS = [cs.shuffled(seed) for seed in "abc"]
CODES = [list(map(str, deck)) for deck in DECKS]


def read(source):
    return list(cs.read_decks(source, order="top-first"))


def name(card):
    return f"{card.rank.name.title()} of {card.suit.name.title()}"


@pytest.mark.parametrize("file", EXPECTED)
def test_each_kept_file_gives_its_answers(file):
    solutions = map(analysis.solve, cs.read_decks((KEPT / file).read_bytes(), order="bottom-first"))
    assert " ".join(f"{each.exposed},{each.last}" for each in solutions) == EXPECTED[file]


@pytest.mark.parametrize(
    ("file", "facts"),
    [
        ("bad-spreadsheet-error.csv", ["line 2:", "'#N/A'"]),
        ("bad-image-names.txt", ["line 5:", "5H.png"]),
        ("bad-french.txt", ["line 1:", "'Trèfle' is not a suit"]),
    ],
)
def test_each_bad_file_is_refused_with_its_line_and_cause(file, facts):
    with refused(cs.DeckError, *facts) as caught:
        read((KEPT / file).read_bytes())
    assert "treys" not in str(caught.value)


def api_card(card):
    code = str(card).replace("T", "0")
    value = card.rank.symbol if 2 <= card.rank <= 10 else card.rank.name
    return {"code": code, "images": {"png": f"{code}.png"}, "value": value, "suit": card.suit.name}


JSON_DECKS = [
    lambda deck: list(map(str, deck)),
    lambda deck: " ".join(map(str, deck)),
    lambda deck: [" ".join(map(str, deck[at : at + 13])) for at in range(0, 52, 13)],
    lambda deck: [list(map(str, deck[at : at + 13])) for at in range(0, 52, 13)],
    lambda deck: [[card.rank.symbol, card.suit.name] for card in deck],
    lambda deck: [part for card in deck for part in (card.rank.symbol, card.suit.name)],
    lambda deck: [
        {"rank": int(c.rank) if 1 < c.rank < 11 else c.rank.name, "suit": c.suit.value}
        for c in deck
    ],
    lambda deck: [
        {"name": c.rank.name, "value": min(c.rank, 10), "suit": c.suit.name} for c in deck
    ],
    lambda deck: {name(card): {"points": min(card.rank, 10)} for card in deck},
    lambda deck: {str(at): str(card) for at, card in enumerate(deck)},
    lambda deck: {
        "success": True,
        "deck_id": "3p40paa87x90",
        "cards": list(map(api_card, deck)),
        "remaining": 0,
    },
    lambda deck: {"day": "Monday", "deck": list(map(str, deck)), "last": "KD", "notes": None},
    lambda deck: dict(sorted((f"card{at}", str(card)) for at, card in enumerate(deck, 1))),
    lambda deck: {str(card): at for at, card in enumerate(deck)},
    lambda deck: [{"position": at, "card": str(card)} for at, card in enumerate(deck)],
    lambda deck: {"deck": list(map(str, deck)), "scores": list(range(13))},
    lambda deck: ["Monday", list(map(str, deck))],
]


@pytest.mark.parametrize("shape", JSON_DECKS, ids=itertools.count())
@pytest.mark.parametrize("indent", [None, 2])
def test_json_is_read_in_every_usual_shape(shape, indent):
    values = list(map(shape, DECKS))
    assert read(json.dumps(values, indent=indent)) == DECKS
    assert read(json.dumps(dict(zip("xyz", values, strict=True)), indent=indent)) == DECKS
    assert read("\n".join(json.dumps(value, indent=indent) for value in values)) == DECKS


def test_a_remark_may_hold_another_separator():
    assert read("\n".join(f"{card};bent, worn, torn" for card in DECKS[0])) == DECKS[:1]


def test_decks_in_quotes_may_take_many_lines():
    assert read("\n".join('"' + ",\n".join(codes) + '"' for codes in CODES)) == DECKS
    assert read('A 12" table\n' + "\n".join(map(" ".join, CODES))) == DECKS


def test_brackets_that_are_not_json_are_read_as_text():
    assert (
        read("[\n" + "".join(f"  {json.dumps(codes)},  # one more\n" for codes in CODES) + "]")
        == DECKS
    )


def test_json_may_pass_the_limit_of_a_line_but_not_its_own():
    assert read(json.dumps(CODES * 20)) == DECKS * 20
    file = io.BytesIO(b'["AS", ' * 10**6)
    with refused(cs.DeckError, "4,194,304"):
        read(file)
    assert file.tell() < 4_300_000
    with refused(cs.DeckError, "limit of 4,194,304"):
        read("[\n" + f'"{"x" * 9000}",\n' * 500)


@pytest.mark.parametrize("line", ["\n", *thorough(",\r\n", "1,\n")], ids=ascii)
def test_a_bracket_and_endless_short_lines_are_refused_without_reading_them_all(line):
    file = io.StringIO("[\n" + line * 2_000_000)
    with refused(cs.DeckError, "limit of 500,000 lines"):
        read(file)
    assert file.tell() < 501_000 * len(line)


def test_a_list_of_decks_that_is_too_long_for_json_is_read_as_text():
    first, *others = map(json.dumps, CODES)
    assert read(f"[{first}," + "\n" * 500_000 + ",\n".join(others) + "]") == DECKS


def test_an_open_quote_does_not_gather_lines_that_are_too_long_for_a_row():
    long = f"[{'1,' * 50_000}1]\n"
    file = io.StringIO(f'A 12" table\n{" ".join(CODES[0])}\n' + long * 18)
    assert next(cs.read_decks(file, order="top-first")) == DECKS[0]
    assert file.tell() < 2 * len(long)


@pytest.mark.parametrize(
    ("value", "fact"),
    [
        ([CODES[0], None, CODES[2]], "item 2"),
        ([[], CODES[1]], "item 1"),
        ([CODES[0], list(range(52))], "'0' is not a card: it is a bare number"),
        ([CODES[0], [f"{code}.png" for code in CODES[1]]], "long enough to be a deck"),
        ([[*CODES[0][:51], None]], "card 52 of a JSON list: 'null'"),
        ([[*CODES[0], "Joker"]], "without jokers"),
        ([CODES[0][:51], CODES[1]], "repeats a card"),
        ([{"rank": rank, "suit": "S"} for rank in range(2, 15)], "card 10 of a JSON list"),
        ({code: CODES[0].index(code) for code in sorted(CODES[0])}, "order of their numbers"),
        ([{"card": code, "pos": -at + 52} for at, code in enumerate(CODES[0])], "order of their"),
        ({"decks": []}, "no deck found"),
        ([["x" * 20_000]], "long enough to be a deck"),
    ],
    ids=itertools.count(),
)
def test_bad_json_is_refused_with_its_cause(value, fact):
    with refused(cs.DeckError, fact) as caught:
        read(json.dumps(value))
    assert "treys" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        (f'{{"deck": {json.dumps(CODES[0])}, "deck": {json.dumps(CODES[1])}}}', "'deck' twice"),
        (json.dumps(list(map(api_card, DECKS[0])))[:-9], "not JSON either"),
        ("[" * 100_000 + "]" * 100_000, "nested too deeply"),
        (f'[\n"{"x" * 10_001}",', "line 2 is over the limit of 10,000"),
        (f'["AS",{" " * 10_001}', "line 1 is over the limit of 10,000"),
        ("Valet de Spades", "no deck found"),
        ("AS Valet of Spades", "'Valet' is not a rank"),
        ("1. AS\n2. 7 of Cups", "line 2: 'Cups' is not a suit"),
        ("7 Trèfle\n" * 52, "line 1: 'Trèfle' is not a suit"),
        (f"{','.join(CODES[0])},Joker", "without jokers"),
        ("card,position\n" + "\n".join(f"{c},{CODES[0].index(c)}" for c in CODES[1]), "order of"),
        ("AS\n#N/A,KS,QS,JS,TS", "line 2: '#N/A'"),
        ("name,points\nSeven of Clubz,7\nAS,1", "line 2 was taken for a title"),
        ("AS\n- Joker", "without jokers"),
        ("rank,suit,points\n7,Clubs,7\n11,Clubs,10", "line 3"),
    ],
    ids=itertools.count(),
)
def test_other_faults_are_named(text, fact):
    with refused(cs.DeckError, fact):
        read(text)


def wide(header, row):
    return [header, *(row(at, codes) for at, codes in enumerate(CODES))]


def long(header, row):
    return [header, *(row(at, card) for at, card in enumerate(itertools.chain(*DECKS)))]


TABLES = [
    wide(["", *range(52)], lambda at, codes: [at, *codes]),
    wide(
        [*(f"c{n}" for n in range(1, 53)), "remarks"],
        lambda at, codes: [*codes, '"won, as it happens"'],
    ),
    wide(
        ["day", *(f"Card {n:02}" for n in range(1, 53)), "exposed", "last"],
        lambda at, codes: ["Monday", *codes, 52, "KD"],
    ),
    wide(["id", "cards"], lambda at, codes: [at, " ".join(codes)]),
    long(["#", "card"], lambda at, card: [at, card]),
    long(
        ["n", "suit", "rank", "points"], lambda at, card: [at, card.suit.name, card.rank.symbol, 7]
    ),
    long(["name", "code", "remarks"], lambda at, card: [name(card), card, "as dealt"]),
    long(["n", "card", "remarks"], lambda at, card: [at, card, "bent"][: 2 + at % 2]),
    wide(["name", "deck"], lambda at, codes: ["#lucky one", " ".join(codes)]),
    long([], lambda at, card: [at % 52 + 1, card.rank.symbol, card.suit.value]),
    long([], lambda at, card: [at % 52 + 1, name(card), "face down"]),
    long([], lambda at, card: [card.rank.name, card.suit.name, min(card.rank, 10)]),
    long([], lambda at, card: [at % 9 + 2, card.suit.value, card.rank.symbol]),
    long(["Wert", "Farbe", "Punkte"], lambda at, card: [card.rank.symbol, card.suit.name, at % 12]),
    long(["card", "as dealt", "suit"], lambda at, card: [card, PACK[at % 52], "Joker"]),
    long(["value", "code"], lambda at, card: [at, card]),
    long([], lambda at, card: [card, ["??", "Joker", "5", "#N/A"][at % 4]]),
    long(["card", '"two\nlines"'], lambda at, card: [card, '"bent,\r\n\n""KS"" too"']),
    long([], lambda at, card: ['"bent\ncorner"', card]),
    wide(["remark", "deck"], lambda at, codes: ['"won\nat last"', " ".join(codes)]),
]


@pytest.mark.parametrize("table", TABLES, ids=itertools.count())
@pytest.mark.parametrize("separator", [",", ";", "\t", " | "])
def test_tables_are_read_with_any_usual_separator(table, separator):
    assert read("\r\n".join(separator.join(map(str, row)) for row in table)) == DECKS


@pytest.mark.parametrize("mark", ["{}. ", "{}) ", "{}: ", "{} ", "- ", "* ", "• "])
def test_lists_are_read_with_any_usual_mark(mark):
    items = [mark.format(at) + name(card) for deck in DECKS for at, card in enumerate(deck, 1)]
    assert read("\n".join(items)) == DECKS
    assert (
        read("\n".join(mark.format(at) + " ".join(codes) for at, codes in enumerate(CODES)))
        == DECKS
    )


@pytest.mark.parametrize(
    "between",
    [
        "52,KD",
        "Answer: 04,KC",
        "(lost on the king of spades)",
        "Casa",
        "#Answer: KD",
        "#RESULT: 44, KD",
        "#" + ",".join(CODES[0]),
        "|:---" * 53 + "|",
        "()",
        "#remark " + "word " * 99,
        "#" + " ".join(CODES[0]),
        "The one that was dealt on Christmas Eve\nand that nobody at home could win\n2026-12-24",
        "=" * 70 + "\nsee https://example.org/clock/decks.html\n" + "=" * 70,
    ],
    ids=itertools.count(),
)
def test_notes_and_comments_between_decks_are_passed_over(between):
    assert read(f"\n{between}\n".join(map(" ".join, CODES))) == DECKS


@pytest.mark.parametrize("label", ["**Deck 1:**", "2026-01-01 10:30:"])
def test_a_label_may_be_bold_or_a_time(label):
    assert read(f"{label} {' '.join(CODES[0])}") == DECKS[:1]


def test_a_label_may_touch_a_ten():
    assert (
        read("Deck 1:10 of Clubs " + " ".join(code for code in CODES[0] if code != "TC"))[0][0].rank
        == 10
    )


def test_a_label_or_a_remark_may_hold_a_hash():
    assert (
        read("\n".join(f"Deck #{at}: {' '.join(codes)} #{at}" for at, codes in enumerate(CODES)))
        == DECKS
    )
    assert read("\n#1\n".join(CODES[0])) == DECKS[:1]


LETTERS = string.ascii_letters + string.digits + "#?!$%&@é♠字"
short = st.text(LETTERS + "._-/", max_size=4)
RESPELLINGS = st.one_of(
    st.builds(lambda a, b: lambda card: f"{a}{card}{b}", short, short),
    st.builds(lambda a: lambda card: f"{card.rank.symbol}{a}{card.suit.name}", short),
    st.builds(
        lambda n: lambda card: str(n + PACK.index(card)), st.sampled_from([0, 1, 100, 10**8])
    ),
    st.builds(lambda at: lambda card: chr(at + PACK.index(card)), st.sampled_from([0x410, 0x4E00])),
    st.builds(lambda word: lambda card: word, st.text(LETTERS, min_size=2, max_size=4)),
    st.just(lambda card: string.ascii_letters[PACK.index(card)]),
    st.just(lambda card: f"{int(card.rank)}{'TKCP'[list(cs.Suit).index(card.suit)]}"),
    st.just(lambda card: f"{card.rank.name.lower()} de {card.suit.name[::-1].lower()}"),
    st.just(str),
)
SPOILS = st.sampled_from(["#N/A", "#REF!", "#2", "#ERROR", "??", "Joker", "", "x:", "(", "[", '"'])


def is_plain_comment(line):
    """As the manual defines it."""
    start = re.match(r"\s*#+( |$|\w+)", line)
    return bool(start) and not start[1].isdigit() and start[1] not in ("N", "REF", "ERROR")


@settings(max_examples=settings().max_examples * 20)
@given(
    which=st.integers(0, 2),
    spell=RESPELLINGS,
    spoils=st.dictionaries(st.sampled_from([0, 0, 1, 13, 26, 51]), SPOILS | short, max_size=3),
    gap=st.sampled_from([" ", ",", ";", "\t", "", "-", " | ", "/"]),
    width=st.sampled_from([1, 4, 5, 8, 13, 26, 52]),
    start=st.sampled_from(["", "", "Deck 2: ", "Deck #2 ", "Deck # 2 ", "#2 ", "- ", "1. ", "("]),
)
def test_one_deck_of_three_respelt_or_spoilt_gives_three_right_decks_or_an_error(
    which, spell, spoils, gap, width, start
):
    words = [spoils.get(at, spell(card)) for at, card in enumerate(DECKS[which])]
    rows = [start + gap.join(words[at : at + width]) for at in range(0, 52, width)]
    blocks = [" ".join(codes) for codes in CODES]
    blocks[which] = "\n".join(rows)
    try:
        decks = read("\n".join(blocks))
    except cs.DeckError:
        return
    # One word repeated, with no gaps, is not a deck in any spelling.
    assert decks == DECKS or any(map(is_plain_comment, rows)) or (len(set(words)) < 9 and not gap)


@given(
    which=st.integers(0, 2),
    spell=RESPELLINGS,
    shape=st.sampled_from([list, dict.fromkeys, " ".join]),
)
def test_the_same_holds_in_json(which, spell, shape):
    values = [*CODES[:which], shape(list(map(spell, DECKS[which]))), *CODES[which + 1 :]]
    try:
        assert read(json.dumps(values)) == DECKS
    except cs.DeckError:
        return


def test_numbered_columns_that_were_sorted_as_text_are_refused_with_that_cause():
    header = sorted(f"card{number}" for number in range(1, 53))
    with refused(cs.DeckError, "line 1", "order of their numbers"):
        read(",".join(header) + "\n" + ",".join(CODES[0]))


@pytest.mark.parametrize(
    "text",
    ["[" + "[]," * 20_000 + "[]]", "[],\n" * 20_000, '["", ' + "{}," * 20_000 + '""]'],
    ids=range(3),
)
def test_a_long_run_of_empty_json_values_is_refused(text):
    with refused(cs.DeckError, "10,000 JSON values"):
        read(text)


@pytest.mark.parametrize("value", ["[]\n", "[],\n"], ids=ascii)
def test_each_empty_json_value_counts_once_towards_that_limit(value):
    decks = "".join(" ".join(deck) + "\n" for deck in CODES)
    assert read(value * 10_000 + decks) == DECKS
    with refused(cs.DeckError, "line 10001", "10,000 JSON values"):
        read(value * 10_001 + decks)


@pytest.mark.parametrize("row", ["\n", ",,,\r\n"], ids=ascii)
def test_a_spreadsheets_empty_rows_are_passed_over(row):
    assert read((row * 50_000).join(" ".join(deck) + "\n" for deck in CODES)) == DECKS
