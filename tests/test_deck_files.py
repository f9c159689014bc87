import codecs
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

from .helpers import DATA, raises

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
    ("name", "message"),
    [
        ("joker", "line 3: 'JKR' is not a card: Clock is played without jokers"),
        (
            "repeated",
            "line 3: 'TH' repeats a card from line 1, in the deck that starts on line 1: "
            "a deck is 52 different cards; repeated: TH; missing: AS",
        ),
        (
            "short",
            "line 4: the deck that starts on line 1 is short: "
            "a deck is 52 different cards, not 51; missing: 8S",
        ),
    ],
)
def test_each_bad_sample_is_refused_with_its_line_and_cause(name, message):
    with raises(cs.DeckError, message):
        read((DECKS / f"bad-{name}.txt").read_bytes())


def test_the_order_must_be_named():
    assert read(LINE, "bottom-first") == [DECK[::-1]]
    with pytest.raises(TypeError):
        cs.read_decks(LINE)
    with raises(ValueError, "order must be 'top-first' or 'bottom-first', not 'top'"):
        cs.read_decks(LINE, order="top")
    with raises(TypeError, "order must be a str, not NoneType"):
        cs.read_decks(LINE, order=None)
    with raises(TypeError, "source must be text, bytes or an open file, not ...Path"):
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_bytes_with_any_byte_order_mark_are_read(encoding):
    cards = "\r\n".join(card.rank.symbol + card.suit.symbol for card in DECK)
    data = f"\ufeff{cards}\r\n".encode(encoding) * 30
    assert read(data) == read(bytearray(data)) == read(io.BytesIO(data)) == [DECK] * 30
    assert read(Trickle(data[: len(data) // 30])) == [DECK]


def test_windows_1252_is_read():
    cards = "\xa0".join(f"\u201c{card}\u201d" for card in CARDS)
    assert read(f"Donne numéro 1 €ÿ\n{cards} # é".encode("cp1252") + b"\x81\xe9") == [DECK]
    with raises(cs.DeckError, "line 1: '€ÿ\ufffdé' is not a card..."):
        read(b"AS \x80\xff\x81\xe9")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "no deck found"),
        (b"", "no deck found"),
        (b"\n", "no deck found"),
        ("# only\n\n", "no deck found"),
        ("\ndecks.txt\nx", "no deck found; line 2 was taken for a title, as 'decks.txt' is not..."),
        ("0\n1\n2", "no deck found; line 1 was taken for a title, as '0' ...bare number..."),
        (f"0 1 2\n{LINE}", "line 1: '0' is not a card: it is a bare number..."),
        (f"Red Joker\n{LINE}", "line 1: 'Red Joker' is not a card: Clock is played without jokers"),
        (
            f"AS Big Joker {LINE}",
            "line 1: 'Big Joker' is not a card: Clock is played without jokers",
        ),
        (f"Title\r{LINE}\r\r1H", "line 4: '1H' is not a card..."),
        ("AS-KH-2C-3C", "line 1: 'AS-KH-2C-3C' seems to hold cards..."),
        (
            "one\ntwo",
            "no deck found; line 1 was taken for a title, as 'one' is not a card: "
            "write a rank and a suit, such as TH, 10h or ten of hearts",
        ),
        ("AS\nKH", "line 2: the deck that starts on line 1 is short..."),
        ("\n".join([*CARDS[:51], CARDS[0]]), "line 52: ... in the deck that starts on line 1: ..."),
        (
            "\ufeffAS\ud800".encode("utf-16-le", "surrogatepass") + b"A\0",
            "line 1 or later is not valid utf-16-le...",
        ),
        (
            "\ufeffAS\udc80".encode("utf-16-le", "surrogatepass"),
            "line 1 or later is not valid utf-16-le...",
        ),
        (f"{LINE}\nJoker.", "line 2: 'Joker' is not a card: Clock is played without jokers"),
        (f"{LINE}\n1H.", "line 2: '1H' is not a card: 1 could be an ace..."),
        ("AS .", "line 1: '.' is not a card..."),
        (f"{LINE}\nJoker", "line 2: 'Joker' is not a card: Clock is played without jokers"),
        (f"{LINE}\n\u0410\u041d", "line 2: ...CYRILLIC CAPITAL LETTER A..."),
        (f"{LINE}\r\n\r\n1H", "line 3: '1H' is not a card..."),
        (f"{'x ' * 13}\n{LINE}", "line 1: 'x' is not a card..."),
        (f"{'x' * 81}\n{LINE}", "line 1: 'xxx...' is not a card..."),
        (f"{ROWS[0]}\nDeck 2", "line 2: 'Deck' is not a card..."),
        (f"{ROWS[0]}\nRow 2: {ROWS[1]}", "line 2: 'Row' is not a card..."),
        (f"AS : {LINE}", "line 1: ':' is not a card..."),
        (f"Deck: one: {LINE}", "line 1: 'one:' is not a card..."),
        (f"{LINE} {LINE}", "line 1: ...repeats a card from line 1...not 104..."),
        (
            "\n".join([LINE, ROWS[0][3:], *ROWS[1:], *ROWS[::-1]]),
            f"line 6: '{CARDS[39]}' repeats a card from line 5, ... starts on line 2...",
        ),
        (
            LINE.encode("utf-16-le"),
            "line 1 is not text: save the file as plain text or CSV, in UTF-8",
        ),
        (
            codecs.BOM_UTF16_LE + b"A",
            "line 1 or later is not valid utf-16-le: "
            "save the file as UTF-8, and open it in binary mode",
        ),
    ],
    ids=itertools.count(),
)
def test_nothing_is_guessed(source, message):
    with raises(cs.DeckError, message):
        read(source)


@pytest.mark.parametrize(
    "text",
    ["\n".join(ROWS).replace(" ", gap) for gap in "-/_."],
    ids=itertools.count(),
)
def test_an_unreadable_deck_is_not_skipped_as_titles(text):
    message = f"line 3: '{text[:20]}...' seems to hold cards..."
    with raises(cs.DeckError, message):
        read(f"{LINE}\nNext\n{text}\n{LINE}")


def test_a_column_of_unreadable_cards_is_not_skipped_as_titles():
    assert read(("Some title\n" * 12 + f"# {LINE}\n{LINE}\n") * 2) == [DECK] * 2
    with raises(cs.DeckError, "line 2: '0' is not a card: ...; too many lines follow to be titles"):
        read("\n".join([LINE, *map(str, range(13)), LINE]))


def test_a_title_with_a_card_in_it_is_explained():
    with raises(
        cs.DeckError, "line 1: 'Dealt' is not a card: ...; if it is a title, start it with #"
    ):
        read(f"Dealt as follows\n{LINE}")
    with raises(cs.DeckError, "line 2: 'Dealt' is not a card: ... ten of hearts"):
        read(f"{ROWS[0]}\nDealt as follows")


def test_a_text_file_in_the_wrong_encoding_is_a_deck_error():
    with raises(cs.DeckError, "line 1 or later is not valid utf-8..."):
        read(io.TextIOWrapper(io.BytesIO(LINE.encode("utf-16")), encoding="utf-8"))


def test_a_line_may_reach_the_limit_but_not_pass_it():
    assert read(LINE.ljust(10_000) + "\n") == [DECK]
    with raises(cs.DeckError, "line 2 is over the limit of 10,000 characters"):
        read("\n" + LINE.ljust(10_001) + "\n")


def test_an_absurd_line_is_refused_without_reading_it_all():
    file = io.BytesIO(b"AS " * 10**6)
    with raises(cs.DeckError, "line 1 is over the limit of 10,000 characters"):
        read(file)
    assert file.tell() < 20_000


def test_decks_are_given_as_soon_as_they_are_read():
    file = io.StringIO(f"{LINE}\nAS oops")
    assert next(cs.read_decks(file, order="top-first")) == DECK
    assert file.tell() == len(LINE) + 1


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
        with raises(cs.DeckError, "...not 53; repeated: ..."):
            read(" ".join(start + CARDS[4:]))


def test_a_decoding_error_that_names_no_encoding_is_a_deck_error():
    class Undecodable:
        def read(self, size):
            raise UnicodeError

    with raises(cs.DeckError, "line 1 or later is not valid text: save the file as UTF-8..."):
        read(Undecodable())
