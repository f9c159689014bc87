import codecs
import contextlib
import io
import itertools
import json
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clock_solitaire as cs
from clock_solitaire import analysis

from ..helpers import DATA, refused

DECKS = DATA / "decks"
DECK = cs.shuffled("a")
CARDS = list(map(str, DECK))
LINE = " ".join(CARDS)
ROWS = [" ".join(CARDS[at : at + 13]) for at in range(0, 52, 13)]


def read(source, order="top-first"):
    return list(cs.read_decks(source, order=order))


class Trickle:
    """A file that gives one byte at a time, and has no readline."""

    def __init__(self, data):
        self.file = io.BytesIO(data)

    def read(self, size):
        return self.file.read(1)


@pytest.mark.parametrize("path", sorted(DECKS.glob("ok-*")), ids=lambda path: path.name)
def test_each_sample_gives_the_expected_answers(path):
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        for source in (binary, text, path.read_bytes(), path.read_bytes().decode()):
            solutions = [analysis.solve(deck) for deck in read(source, "bottom-first")]
            answers = [f"{each.exposed:02},{each.last}" for each in solutions]
            assert answers == (DECKS / "expected.txt").read_text().split()
            assert [each.won for each in solutions] == [False, False, False, True]


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("joker", "line 3|'JKR'|jokers"),
        (
            "repeated",
            "line 3|line 1|repeated: TH|missing: AS",
        ),
        (
            "short",
            "line 4|line 1|51|missing: 8S",
        ),
    ],
)
def test_each_bad_sample_is_refused_with_its_line_and_cause(name, facts):
    with refused(cs.DeckError, *facts.split("|")):
        read((DECKS / f"bad-{name}.txt").read_bytes())


def test_the_order_must_be_named():
    assert read(LINE, "bottom-first") == [DECK[::-1]]
    with pytest.raises(TypeError):
        cs.read_decks(LINE)
    with refused(ValueError, "order", "'top'"):
        cs.read_decks(LINE, order="top")
    with refused(TypeError, "order", "NoneType"):
        cs.read_decks(LINE, order=None)
    with refused(TypeError, "source", "Path"):
        cs.read_decks(Path("decks.txt"), order="top-first")


@pytest.mark.parametrize(
    "text",
    [
        *(gap.join(CARDS) for gap in [",", ";", "\t", " | ", "\xa0", "\n", "\r", "\r\n", ""]),
        *(
            repr(CARDS),
            repr(tuple(CARDS)),
            json.dumps(CARDS, indent=2),
            json.dumps({"deck": CARDS}),
        ),
        ", ".join(f"\u201c{card}\u201d" for card in CARDS),
        ", ".join(f"{card.rank.name} of {card.suit.name}".lower() for card in DECK),
        "rank,suit\n" + "\n".join(f"{card.rank.symbol},{card.suit.name}" for card in DECK),
        " ".join(f"{card.rank.symbol} {card.suit.symbol}\ufe0f" for card in DECK),
        "".join(card.rank.symbol + card.suit.symbol for card in DECK),
        "\n# AS is not read here\n\n".join(ROWS) + " # nor KS # here",
        *(
            f"{title}\n{LINE}\n{title}"
            for title in [
                "Deck 1",
                "1",
                "1.",
                "sep=;",
                "-----",
                "牌组 1",
                "Joker's wild",
                "x " * 12,
            ]
        ),
        f"{'x' * 78} y{',' * 99}\n{LINE}",
        f"Deck 1: {LINE}.",
        f"Deck #2: {LINE}",
        "\n".join("".join(card[::-1] for card in row.split()) for row in ROWS),
        f"deck = {CARDS}",
        " ".join(f"{card.rank.name}_of_{card.suit.name}" for card in DECK),
        " ".join(row.replace(" ", "") for row in ROWS),
        repr(DECK),
        f"{LINE}\x1a",
    ],
    ids=itertools.count(),
)
def test_a_deck_is_read_as_people_write_it(text):
    assert read(text) == read(text.encode()) == [DECK]
    assert read(f"{text}\n\ufeff{text}") == [DECK, DECK]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf_8_is_read_with_or_without_a_byte_order_mark(encoding):
    cards = "\r\n".join(card.rank.symbol + card.suit.symbol for card in DECK)
    data = f"{cards}\r\n".encode(encoding) * 30
    assert read(data) == read(bytearray(data)) == read(io.BytesIO(data)) == [DECK] * 30
    assert read(Trickle(data[: len(data) // 30])) == read(LINE.encode(encoding)) == [DECK]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("start", ["", "\ufeff", "\ufeff牌组\n"], ids=ascii)
def test_utf_16_is_refused_with_the_remedy_and_can_be_opened_as_text(encoding, start):
    data = f"{start}{LINE}".encode(encoding)
    with refused(cs.DeckError, "UTF-16", "save the file", "UTF-8"):
        read(data)
    assert read(io.TextIOWrapper(io.BytesIO(data), encoding)) == [DECK]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"Donne numéro 1 €ÿ\n{LINE} # é", "cp1252"),
        (f"Numéro\n{LINE}\nDonne n°2 \u2013 perdue", "cp1252"),
        (f"Donné: {LINE}", "cp1252"),
        ("Différentes répétitions précédemment mélangées à Besançon\n" * 3 + LINE, "cp1252"),
        ("Перетасованная вчера вечером большая праздничная колода\n" * 3 + LINE, "cp1251"),
        (f"#été {'mot ' * 60}\n{LINE}", "cp1252"),
        ("carte;état\n" + "\n".join(f"{card};très usée" for card in CARDS), "cp1252"),
        (json.dumps({"é": "Noël", "è": CARDS}, ensure_ascii=False), "cp1252"),
    ],
    ids=itertools.count(),
)
def test_a_foreign_byte_in_a_title_or_remark_does_no_harm(text, encoding):
    assert read(text.encode(encoding)) == read(text) == [DECK]


@pytest.mark.parametrize(
    "text",
    [
        "\xa0".join(CARDS),
        " ".join(f"\u201c{card}\u201d" for card in CARDS),
        "\n".join(f"\u201c{card}\u201d" for card in CARDS),
        "\n".join(f"• {card}" for card in CARDS),
        "\n".join([f"{CARDS[0]}\xa0", *CARDS[1:]]),
        f"{LINE}\xa0",
        "AS\n7 Trèfle",
        json.dumps([*CARDS[:51], f"{CARDS[51]}é"], ensure_ascii=False),
        f"{LINE}\n{''.join(map(chr, range(0xC0, 0xF4)))}\n{LINE}",
    ],
    ids=itertools.count(),
)
def test_a_foreign_byte_in_a_card_is_refused_with_the_remedy(text):
    with refused(cs.DeckError, "line ", "not UTF-8 (0x", "save the file as UTF-8") as caught:
        read(text.encode("cp1252"))
    assert str(caught.value).isprintable()


@given(st.integers(0, len(LINE)), st.integers(128, 255), st.sampled_from([" ", ",", "\n"]))
def test_a_foreign_byte_never_changes_a_card(at, byte, gap):
    data = gap.join(CARDS).encode()
    with contextlib.suppress(cs.DeckError):
        assert read(data[:at] + bytes([byte]) + data[at:] + b"\n" + data) == [DECK, DECK]


def test_a_position_that_is_no_number_is_only_a_remark():
    assert read("\n".join(["card,position", *(f"{card},unknown" for card in CARDS)])) == [DECK]


def test_a_foreign_byte_does_not_hide_that_cards_are_out_of_order():
    rows = [f"{card},{52 - at}\xa0" for at, card in enumerate(CARDS)]
    with refused(cs.DeckError, "order of their numbers"):
        read("\n".join(["card,position\xa0", *rows]).encode("cp1252"))


@pytest.mark.parametrize(
    ("source", "facts"),
    [
        ("", "no deck"),
        (b"", "no deck"),
        (b"\n", "no deck"),
        ("# only\n\n", "no deck"),
        ("\ndecks.txt\nx", "no deck|line 2|'decks.txt'"),
        ("0\n1\n2", "no deck|line 1|bare number"),
        (f"0 1 2\n{LINE}", "line 1|'0'|bare number"),
        (f"Red Joker\n{LINE}", "line 1|'Red Joker'|jokers"),
        (
            f"AS Big Joker {LINE}",
            "line 1|'Big Joker'|jokers",
        ),
        (f"Title\r{LINE}\r\r1H", "line 4|'1H'"),
        ("AS-KH-2C-3C", "line 1|'AS-KH-2C-3C'"),
        (
            "one\ntwo",
            "no deck|line 1|'one'",
        ),
        ("AS\nKH", "line 2|line 1|short"),
        ("\n".join([*CARDS[:51], CARDS[0]]), "line 52|line 1:"),
        (
            "\ufeffAS\ud800".encode("utf-16-le", "surrogatepass") + b"A\0",
            "line 1|UTF-16",
        ),
        (
            "\ufeffAS\udc80".encode("utf-16-le", "surrogatepass"),
            "line 1|UTF-16",
        ),
        (f"{LINE}\nJoker.", "line 2|'Joker'|jokers"),
        (f"{LINE}\n1H.", "line 2|'1H'|ace"),
        ("AS .", "line 1|'.'"),
        (f"{LINE}\nJoker", "line 2|'Joker'|jokers"),
        (f"{LINE}\n\u0410\u041d", "line 2|CYRILLIC CAPITAL LETTER A"),
        (f"{LINE}\r\n\r\n1H", "line 3|'1H'"),
        (f"{'x ' * 13}\n{LINE}", "line 1|'x'"),
        (f"{'x' * 81}\n{LINE}", "line 1|'xxx"),
        (f"{ROWS[0]}\nDeck 2", "line 2|'Deck'"),
        (f"{ROWS[0]}\nRow 2: {ROWS[1]}", "line 2|'Row'"),
        (f"AS : {LINE}", "line 1|':'"),
        (f"Deck: one: {LINE}", "line 1|'one:'"),
        (f"{LINE} {LINE}", "line 1|repeats|104"),
        (
            "\n".join([LINE, ROWS[0][3:], *ROWS[1:], *ROWS[::-1]]),
            f"line 6|'{CARDS[39]}'|line 5|line 2",
        ),
        (
            b"PK\3\4\x14\0" + LINE.encode(),
            "line 1|not text",
        ),
        (
            codecs.BOM_UTF16_LE + b"A",
            "line 1|UTF-8",
        ),
    ],
    ids=itertools.count(),
)
def test_nothing_is_guessed(source, facts):
    with refused(cs.DeckError, *facts.split("|")):
        read(source)


@pytest.mark.parametrize(
    "text",
    ["\n".join(ROWS).replace(" ", gap) for gap in "-/_."],
    ids=itertools.count(),
)
def test_an_unreadable_deck_is_not_skipped_as_titles(text):
    with refused(cs.DeckError, "line 3", f"{text[:20]}"):
        read(f"{LINE}\nNext\n{text}\n{LINE}")


def test_a_column_of_unreadable_cards_is_not_skipped_as_titles():
    assert read(("Some title\n" * 12 + f"# {LINE}\n{LINE}\n") * 2) == [DECK] * 2
    with refused(cs.DeckError, "line 2", "'0'", "titles"):
        read("\n".join([LINE, *map(str, range(13)), LINE]))


def test_a_title_with_a_card_in_it_is_explained():
    with refused(cs.DeckError, "line 1", "'Dealt'", "#"):
        read(f"Dealt as follows\n{LINE}")
    with refused(cs.DeckError, "line 2", "'Dealt'"):
        read(f"{ROWS[0]}\nDealt as follows")


def test_a_text_file_in_the_wrong_encoding_is_a_deck_error():
    with refused(cs.DeckError, "line 1", "utf-8"):
        read(io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16")), encoding="utf-8"))


def test_a_line_may_reach_the_limit_but_not_pass_it():
    assert read(LINE.ljust(10_000) + "\n") == [DECK]
    with refused(cs.DeckError, "line 2", "10,000"):
        read("\n" + LINE.ljust(10_001) + "\n")


def test_an_absurd_line_is_refused_without_reading_it_all():
    file = io.BytesIO(b"AS " * 10**6)
    with refused(cs.DeckError, "line 1", "10,000"):
        read(file)
    assert file.tell() < 20_000


def test_decks_are_given_as_soon_as_they_are_read():
    file = io.StringIO(f"{LINE}\nAS oops")
    assert next(cs.read_decks(file, order="top-first")) == DECK
    assert file.tell() == len(LINE) + 1


@pytest.mark.thorough
def test_memory_stays_flat():
    class Endless:
        def readline(self, size):
            return f"Title\n{LINE}\n"

    decks = cs.read_decks(Endless(), order="bottom-first")
    next(decks)
    tracemalloc.start()
    assert sum(1 for _ in itertools.islice(decks, 1000)) == 1000
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200_000  # Keeping the decks would take 460,000.


@given(st.binary(max_size=8), st.integers(0, len(LINE)), st.integers(0, 4))
def test_a_damaged_file_gives_whole_decks_or_a_deck_error(damage, at, cut):
    data = LINE.encode()
    try:
        decks = read(data[:at] + damage + data[at + cut :])
    except cs.DeckError:
        return
    assert [set(deck) for deck in decks] == [set(DECK)]


def test_only_a_card_straight_after_its_own_name_is_an_echo():
    names = [f"{card.rank.name} of {card.suit.name}" for card in DECK]
    assert read(" ".join([*CARDS[:3], names[3], f"({CARDS[3]})", *CARDS[4:]])) == [DECK]
    for start in ([*CARDS[:4], names[3]], [names[0], CARDS[1], CARDS[0], *CARDS[2:4]]):
        with refused(cs.DeckError, "53", "repeated"):
            read(" ".join(start + CARDS[4:]))


def test_a_decoding_error_that_names_no_encoding_is_a_deck_error():
    class Undecodable:
        def read(self, size):
            raise UnicodeError

    with refused(cs.DeckError, "line 1", "UTF-8"):
        read(Undecodable())
