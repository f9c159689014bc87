"""A complete German wording. A language model wrote it, and no native speaker has checked it.

Try it with ``python -m examples.desktop --language de``.
"""

from collections.abc import Callable

import clock_solitaire as cs
from clock_solitaire import ui

# The definite article for each gender, as a subject and as an object.
_MASCULINE, _FEMININE, _NEUTER = ("der", "den"), ("die", "die"), ("das", "das")
_GENDERS = {cs.Rank.ACE: _NEUTER, cs.Rank.JACK: _MASCULINE, cs.Rank.KING: _MASCULINE}


def _with_grammar(template: str) -> Callable[..., str]:
    """Give a template {der} and {den} for its card, and {auf} and {von} for its pile."""

    def say(card: ui.Phrase | None = None, pile: ui.Phrase | None = None, **others: object) -> str:
        words = dict(others)
        if card:
            subject, direct_object = _GENDERS.get(card.item.rank, _FEMININE)
            ending = "n" if card.item.rank is cs.Rank.JACK else ""  # Der Bube, but den Buben.
            words |= {"der": f"{subject} {card}", "den": f"{direct_object} {card}{ending}"}
        if pile and pile.item is cs.Position.CENTER:
            words |= {"auf": "in die Mitte", "von": "aus der Mitte"}
        elif pile:
            words |= {"auf": f"auf {pile}", "von": f"von {pile}"}
        return template.format(**words)

    return say


_INFLECTED = {
    "revealed": "Du deckst {den} {von} auf.",
    "revealed.unnumbered": "Du deckst {den} auf.",
    "placed": "Richtig, {der} gehört {auf} ({points:+}).",
    "placed.unnumbered": "Richtig, {der} gehört dorthin ({points:+}).",
    "misplaced": "Falsch, {der} gehört nicht {auf} ({points:+}).",
    "misplaced.unnumbered": "Falsch, {der} gehört nicht dorthin ({points:+}).",
    "chosen": "Du nimmst {den} {von}.",
    "chosen.unnumbered": "Du nimmst {den}.",
    "swapped": "Du tauschst den König gegen {den} {von}.",
    "swapped.unnumbered": "Du tauschst den König gegen {den}.",
    "move.place": "Lege die Karte {auf}.",
    "move.choose": "Nimm die oberste Karte {von}.",
    "move.choose.deeper": "Nimm {von} die {number}. Karte von oben.",
    "move.choose.from_bottom": "Nimm {von} die {number}. Karte von unten.",
    "prompt.reveal": "Decke die oberste Karte {von} auf.",
    "why.step": "{der} ist die unterste Karte {von} und gehört auf {home}.",
    "prompt.place": "Wohin gehört {der}?",
}
_RANKS = ["Ass", "Zwei", "Drei", "Vier", "Fünf", "Sechs", "Sieben", "Acht", "Neun", "Zehn"]
_RANKS += ["Bube", "Dame", "König"]
_SYMBOLS = ["A", *map(str, range(2, 11)), "B", "D", "K"]


GERMAN: ui.Wording = {
    **{key: _with_grammar(template) for key, template in _INFLECTED.items()},
    **{rank.name.lower(): name for rank, name in zip(cs.Rank, _RANKS, strict=True)},
    **{f"symbol.{r.name.lower()}": symbol for r, symbol in zip(cs.Rank, _SYMBOLS, strict=True)},
    "clubs": "Kreuz",
    "diamonds": "Karo",
    "hearts": "Herz",
    "spades": "Pik",
    "card": "{suit}-{rank}",
    "position": "Stapel {number}",
    "position.center": "die Mitte",
    "pile": "{pile}: {face_down} verdeckt, {face_up} abgelegt",
    "pile.marked": "{pile}, als {hour} Uhr markiert: {face_down} verdeckt, {face_up} abgelegt",
    "date": "{day:02}.{month:02}.{year}",
    "list": "{first}, {rest}",
    "dealt": "Runde {round} ist gegeben.",
    "rotated": "Das Zifferblatt dreht sich! Zwölf Uhr liegt jetzt bei {pile}.",
    "rotated.unmarked": "Das Zifferblatt dreht sich! Schritte im Uhrzeigersinn: {steps}.",
    "rotated.unnumbered": "Das Zifferblatt dreht sich!",
    "adjusted": "Dein Punktestand ändert sich um {points:+}.",
    "won": "Du gewinnst Runde {round}! Punkte: {score}.",
    "lost": "Du verlierst Runde {round}: Der vierte König kam zu früh. Noch verdeckt: "
    "{face_down}. Die meisten Partien gehen nicht auf. Punkte: {score}.",
    "lost.resigned": "Du gibst in Runde {round} auf. Punkte: {score}.",
    "lost.out_of_lives": "Du verlierst Runde {round}: Das war dein letztes Leben. Punkte: {score}.",
    "lost.out_of_time": "Du verlierst Runde {round}: Die Zeit ist um. Punkte: {score}.",
    "move.reveal": "Decke die nächste Karte auf.",
    "move.next_round": "Gib die nächste Runde.",
    "move.rotate": "Drehe das Zifferblatt. Schritte im Uhrzeigersinn: {steps}.",
    "move.adjust": "Ändere den Punktestand um {points:+}.",
    "move.resign": "Gib auf.",
    "move.tick": "Warte {time}.",
    "status": "Runde {round}, Punkte: {score}, Könige: {kings} von 4.",
    "status.lives": "Übrige Leben: {lives}.",
    "status.time_left": "Restzeit: {time}.",
    "mark": "{hour} Uhr liegt bei {pile}.",
    "choice": "{pile}: {face_down} verdeckt.",
    "prompt.reveal.unnumbered": "Decke die nächste Karte auf.",
    "prompt.watch": "Der vierte König kam zu früh. Zweite Chance: Wähle einen Stapel und "
    "tausche den König gegen eine verdeckte Karte.",
    "prompt.relaxed": "Der vierte König kam zu früh. Zweite Chance: Wähle einen Stapel und "
    "nimm seine oberste Karte.",
    "prompt.won": "Alle Karten sind abgelegt.",
    "prompt.won.game": "Du hast alle Runden gewonnen!",
    "prompt.lost": "Das Spiel ist aus: Der vierte König kam zu früh. Die meisten Partien "
    "gehen nicht auf.",
    "prompt.lost.blocked_again": "Das Spiel ist aus: Nach der zweiten Chance war wieder ein "
    "Stapel zu früh leer. Die meisten Partien gehen nicht auf.",
    "prompt.lost.resigned": "Das Spiel ist aus: Du hast aufgegeben.",
    "prompt.lost.out_of_lives": "Das Spiel ist aus: Du hast kein Leben mehr.",
    "prompt.lost.out_of_time": "Das Spiel ist aus: Die Zeit ist um.",
    "start": "Klicke auf den Stapel bei der Stunde der Karte: Ass 1, Bube 11, Dame 12, König "
    "in die Mitte.",
    "hint": "Tipp: {pile}.",
    "hint.unnumbered": "Tipp: Nimm den umrahmten Stapel.",
    "undone": "Zurückgenommen.",
    "restarted": "Dieselben Karten sind neu gegeben.",
    "helped": "Mit dieser Hilfe kommt das Spiel nicht mehr auf die Bestenliste.",
    "helped.after_win": "Mit dieser Hilfe zählt das weitere Spiel nicht mehr für die Bestenliste.",
    "seen_before": "Du kennst diese Karten schon, also kommt das Spiel nicht auf die Bestenliste.",
    "seen_before.other_game": "Auch dein früheres Spiel mit diesen Karten kommt dann nicht hinein.",
    "redone": "Wiederholt.",
    "put_aside": "Dein letztes Spiel findest du unter „Frühere Spiele“.",
    "why.rule": "Die unterste Karte eines Stapels kommt erst dran, wenn alle vier Karten seiner "
    "Stunde dort liegen.",
    "why.loop": "Diese Stapel warten aufeinander: {piles}.",
    "why.itself": "{pile} wartet auf sich selbst.",
    "why.arrows": "Jeder Pfeil zeigt, wohin die unterste Karte eines Stapels gehört.",
    "why.waiting": "Stapel im Kreis warten aufeinander, also kommen diese Karten nie dran.",
    "why.no_loop": "Diese Karten liegen noch verdeckt.",
    "why.pile": "{pile}, von oben nach unten: {cards}",
    "solution.won": "Im klassischen Spiel werden alle 52 Karten aufgedeckt.",
    "solution.lost": "Das klassische Spiel endet nach {exposed} Karten.",
    "review.summary": "Abgelegte Karten: {right}. Fehler: {wrong}.",
    "review.too_few": "Das sind zu wenige Karten, um schwierige Stunden zu erkennen.",
    "review.slow": "Langsam warst du bei: {hours}.",
    "review.missed": "Oft verfehlt hast du: {hours}.",
    "review.hour": "{hour} Uhr",
    "review.center": "Mitte",
    "review.even": "Keine Stunde fällt als langsam oder verfehlt auf.",
    "review.advice": "Geh von der Zwölf aus. Die Sechs liegt gegenüber, Drei und Neun liegen auf "
    "halbem Weg. Jede andere Stunde liegt neben einer dieser vier.",
    "review.after_turn": "Direkt nach einer Drehung: {seconds:.1f} Sek. pro Karte, {wrong:.0%} "
    "falsch.",
    "review.otherwise": "Sonst: {seconds:.1f} Sek. pro Karte, {wrong:.0%} falsch.",
    "refusal.not_now": "Das geht jetzt nicht.",
    "refusal.paused": "Das Spiel ist angehalten.",
    "refusal.empty_pile": "Dieser Stapel hat keine verdeckte Karte. Wähle einen anderen.",
    "refusal.no_undo": "Es gibt nichts zurückzunehmen.",
    "refusal.no_redo": "Es gibt nichts zu wiederholen.",
    "refusal.out_of_time": "Die Zeit ist um und lässt sich nicht zurückholen.",
    "refusal.ranked": "In einem gewerteten Spiel geht das nicht.",
    "refusal.ranked_in_play": "Dein gewertetes Spiel läuft noch. Beende es erst, oder gib es auf.",
    "refusal.bad_seed": "Ein Startwert muss 1 bis 256 Zeichen haben.",
    "refusal.stale": "Zu spät: Das Spiel war schon weiter. Es hat nichts gekostet.",
    "refusal.too_large": "Diese Nachricht ist zu groß.",
    "refusal.not_offered": "Dieses Spiel wird hier nicht angeboten.",
    "refusal.malformed": "Das Spiel hat diese Nachricht nicht verstanden.",
    "refusal.host_only": "Diesen Zug darfst du nicht machen.",
    "refusal.unknown_game": "Dein Spiel ist hier nicht mehr gespeichert. Beginne ein neues.",
    "refusal.damaged_game": "Dein gespeichertes Spiel ist beschädigt. Beginne ein neues.",
    "storage.cannot_save": "Das Spiel lässt sich nicht speichern, aber du kannst weiterspielen.",
    "storage.failed": "Deine Spiele sind gerade nicht erreichbar. Neuer Versuch …",
    "storage.cannot_read": "Gespeicherte Daten sind beschädigt oder stammen aus einer neueren "
    "Version. Sie bleiben unverändert.",
    "rules.level": "Stufe {level}",
    "rules.custom": "Eigene Stufe",
    "rules.classic": "Klassisch",
    "rules.watch": "Taschenuhr",
    "rules.relaxed": "Entspannt",
    "rules.practice": "Übung",
    "rules.labels": "eigene Markierungen",
    "rules.winnable": "lösbar",
    "rules.scoring": "eigene Wertung",
    "rules.mistake_rotation": "Drehung nach Fehlern",
    "rules.life": "ein Leben",
    "rules.lives": "{lives} Leben",
    "rules.time_limit": "Höchstdauer {time}",
    "rules.card_time": "{seconds:g} Sek. pro Karte",
    "rules.one_round": "eine Runde",
    "rules.rounds": "{rounds} Runden",
    "rules.then": "wechselnde Regeln",
    "game.details": "Zeit {time}, Fehler {mistakes}",
    "game": "{rules}: Runde {round}, Punkte: {score}",
    "help.goal": "Lege jede Karte auf ihre Stunde: das Ass auf 1 Uhr, den Buben auf 11, die Dame "
    "auf 12 und den König in die Mitte. Von diesem Stapel kommt die nächste Karte.",
    "help.points": "Der richtige Stapel zählt {right:+}, ein falscher {wrong:+}.",
    "help.streak_bonus": "Je {every} Richtige hintereinander bringen zusätzlich {bonus:+}.",
    "help.speed_bonus": "Eine Karte, die binnen {seconds:g} Sek. liegt, bringt zusätzlich "
    "{bonus:+}.",
    "help.rounds": "Legst du alle 52 Karten ab, gewinnst du die Runde. Dann folgt die nächste, "
    "und die Punkte zählen weiter.",
    "help.one_round": "Lege alle 52, dann ist das Spiel gewonnen.",
    "help.some_rounds": "Lege alle 52, dann ist die Runde gewonnen. Das Spiel hat {rounds}, und "
    "die Punkte zählen weiter.",
    "help.then": "Die Regeln wechseln von Runde zu Runde.",
    "help.level.1": "Zwölf Uhr bleibt oben.",
    "help.level.2": "Das Zifferblatt dreht sich einmal, zu Beginn.",
    "help.level.3": "Das Zifferblatt dreht sich immer wieder.",
    "help.turning": "Das Zifferblatt kann sich drehen.",
    "help.turning.always": "Das Zifferblatt dreht sich nach jeder gelegten Karte.",
    "help.count": "Zähle von einer markierten Stunde aus im Uhrzeigersinn.",
    "help.ticks": "Abgelegte Karten würden die Stunden verraten und zeigen daher nur Häkchen.",
    "help.classic": "Kommt der vierte König zu früh, verlierst du.",
    "help.watch": "Einmal pro Runde tauschst du den vierten König gegen eine verdeckte Karte.",
    "help.relaxed": "Einmal pro Runde spielst du nach dem vierten König anderswo weiter.",
    "help.twelve": "Nur zwölf Uhr ist markiert.",
    "help.practice": "Auch drei, sechs und neun Uhr sind markiert.",
    "help.random": "Die meisten Partien gehen auch bei bestem Spiel nicht auf.",
    "help.winnable": "Jede Runde lässt sich gewinnen.",
    "help.mistake_rotation": "Ein falscher Stapel kann das Zifferblatt drehen.",
    "help.mistake_rotation.always": "Jeder falsche Stapel dreht das Zifferblatt.",
    "help.lives": "Ein falscher Stapel kostet ein Leben. Leben für das ganze Spiel: {lives}.",
    "help.time_limit": "Du hast {time} für das ganze Spiel.",
    "help.card_time": "Du hast {seconds:g} Sekunden für jede Karte.",
    "help.assisted": "Spiele mit Tipp, Rücknahme oder Neustart kommen nicht in die Bestenliste.",
    "help.ranked": "Dieses Spiel wird gewertet: Es gibt weder Tipps noch Pausen, nichts lässt sich "
    "zurücknehmen, und die Uhr läuft auch ohne dich.",
    "help.controls": "Klicke auf einen Stapel oder ziehe die Karte dorthin. Die Pfeile nach links "
    "und rechts führen im Kreis herum, der nach oben zum obersten Stapel und der nach unten in "
    "die Mitte. Die Eingabetaste legt die Karte ab.",
    "help.pile_keys": "Oder drücke die Taste eines Stapels: von oben im Uhrzeigersinn =, 1 bis 9, "
    "0 und -, für die Mitte C.",
    "help.keys": "Oder drücke die Taste eines Stapels: von oben im Uhrzeigersinn =, 1 bis 9, 0 "
    "und -, für die Mitte C. H gibt einen Tipp, U nimmt zurück, R wiederholt und P hält an.",
    "new.round": "Runde {round} von {rounds}.",
    "new.last_round": "Letzte Runde!",
    "new.marks": "Diese Stunden sind markiert: {hours}.",
    "new.no_marks": "Keine Stunde ist markiert.",
    "new.scoring": "Die Punkte werden anders gezählt.",
    "new.no_mistake_rotation": "Ein falscher Stapel dreht das Zifferblatt nicht mehr.",
    "new.no_card_time": "Für eine Karte gibt es kein Zeitlimit mehr.",
    "label.board": "Uhrenpatience",
    "label.hand": "Auf der Hand",
    "label.score": "Punkte",
    "label.round": "Runde",
    "label.time": "Zeit",
    "label.time_left": "Restzeit",
    "label.lives": "Leben",
    "label.kings": "Könige",
    "label.choose": "Zweite Chance",
    "label.won": "Runde gewonnen",
    "label.won.game": "Spiel gewonnen",
    "label.lost": "Spielende",
    "label.paused": "Angehalten",
    "label.seed": "Startwert: {seed}",
    "label.deck": "Blatt {name}",
    "label.helped": "Mit Hilfe",
    "label.ranked": "Gewertet",
    "label.slow": "Langsam",
    "label.missed": "Oft verfehlt",
    "label.seconds": "{seconds:.1f} Sek.",
    "label.mistakes": "Fehler",
    "label.date": "Datum",
    "label.daily": "Partie vom {date}",
    "button.pause": "Anhalten",
    "button.resume": "Weiterspielen",
    "button.hint": "Tipp",
    "button.undo": "Rückgängig",
    "button.redo": "Wiederholen",
    "button.restart": "Neustart",
    "button.resign": "Aufgeben",
    "button.next_round": "Nächste Runde",
    "button.new_game": "Neues Spiel",
    "button.again": "Noch einmal",
    "button.deal": "Geben",
    "button.daily": "Partie des Tages",
    "button.why": "Warum?",
    "button.seed": "Startwert",
    "button.earlier": "Frühere Spiele",
    "button.reset": "Bilanz löschen",
    "button.review": "Auswertung",
    "button.finished": "Beendete Spiele",
    "button.help": "Anleitung",
    "button.menu": "Menü",
    "button.back": "Zurück",
    "option.level": "Stufe",
    "option.variant": "Variante",
    "option.marks": "Markierungen",
    "option.twelve": "Zwölf",
    "option.practice": "Übung",
    "option.deals": "Karten",
    "option.random": "Zufällig",
    "option.winnable": "Lösbar",
    "option.figures": "Zeit und Punkte",
    "option.shown": "Sichtbar",
    "option.hidden": "Verborgen",
    "option.seed": "Startwert",
    "option.any_seed": "Freiwillig, beliebige Zeichen",
    "stats.title": "Deine Bilanz",
    "stats.won": "Gewonnen: {won} von {played}",
    "stats.streak": "Serie: {streak} (beste: {best})",
    "stats.accuracy": "Trefferquote: {accuracy:.0%}",
    "stats.best_round": "Schnellste Runde: {time}",
    "stats.high_scores": "Bestenliste",
    "stats.result": "{score} Punkte, {time}",
    "stats.reset": "Alle Ergebnisse und Bestenlisten löschen? Deine Spiele bleiben erhalten.",
    "stats.place": "Platz {place} von {count} unter deinen Ergebnissen.",
    "stats.place.best": "Dein bisher bestes Ergebnis!",
    "stats.place.first": "Dein erstes Ergebnis. Kannst du es übertreffen?",
    "stats.place.stands": "Es bleibt bei {score}: Du hattest Hilfe oder kanntest diese Karten.",
    "stats.place.better": "Dein früheres Ergebnis von {score} mit diesen Karten bleibt stehen.",
    "stats.place.helped": "Nicht auf der Bestenliste: Du hattest Hilfe oder kanntest diese Karten.",
    "stats.place.none": "Nicht auf der Bestenliste: Dieses Spiel zählt nicht zu deinen "
    "Ergebnissen.",
    "stats.place.untried": "Nicht auf der Bestenliste: Du hast keine Karte gespielt.",
    "stats.others": "Mit anderen Regeln",
    "stats.none": "Noch keine Einträge.",
    "web.turned": "Gedreht!",
    "web.practice": "Übung: auch drei, sechs und neun Uhr markieren",
    "web.winnable": "Nur Partien, die aufgehen",
    "web.put_aside": "Dein letztes Spiel findest du unter „Neues Spiel“.",
    "web.won": "Gewonnen!",
    "web.won.game": "Du gewinnst das Spiel!",
    "web.ask_restart": "Dieselben Karten noch einmal geben, ab Runde 1? Das zählt als Hilfe.",
    "web.ask_resign": "Aufgeben? Damit endet dieses Spiel.",
    "web.ask_leave": "Wer ein gewertetes Spiel verlässt, gibt es auf.",
    "web.daily_seed": "Die Partie des Tages hat eigene Karten. Lösche dafür den Startwert.",
    "web.daily_ranked": "Die Partie des Tages wird gewertet: ein Versuch, keine Hilfe.",
    "web.daily_begun": "Du hast die Partie des Tages schon mit diesen Regeln begonnen.",
    "web.daily_played": "Die heutige Partie hast du gespielt. Morgen gibt es eine neue.",
    "web.loading": "Das Spiel wird geladen … {status}",
    "web.rerun": "Python antwortet nicht. Führe nach einem Neustart des Kernels diese Zelle erneut "
    "aus.",
    "web.waiting": "Warte auf Antwort …",
    "web.unreachable": "Das Spiel ist nicht erreichbar. Neuer Versuch …",
    "web.error": "Die Gegenstelle meldet den Fehler {status}.",
    "web.no_storage": "Hier lässt sich nichts speichern. Beim Neuladen geht dein Spiel verloren.",
    "terminal.start": "Gib den Stapel für die Stunde jeder Karte ein: Bube 11, Dame 12, König "
    "in die Mitte.",
    "terminal.numbers": "Gib die Nummer eines Stapels ein, oder c für die Mitte. Die Nummern "
    "sind feste Plätze auf dem Bildschirm. Liegt zwölf Uhr bei Stapel 5, gehört eine Zwei also "
    "auf Stapel 7.",
    "terminal.drawing": "Römische Zahlen markieren Stunden. Ein Block ist eine verdeckte Karte, "
    "ein Punkt ein Häkchen. Deine Karte kam vom dick umrahmten Stapel.",
    "terminal.commands": "h  Tipp   u  rückgängig   r  wiederholen   p  anhalten   l  Stapel\n"
    "restart  Neustart   resign  aufgeben   new  neues Spiel   back  frühere Spiele\n"
    "seed  Startwert zeigen   seed WERT  damit geben   scores  Bestenliste\n"
    "v  Auswertung   reset  Bilanz löschen   q  Ende",
    "terminal.keys": "1-12 oder c: Stapel   h: Tipp   u: rückgängig   ?: mehr   q: Ende",
    "terminal.keys.won": "Eingabetaste: nächste Runde   v: Auswertung   ?: mehr   q: Ende",
    "terminal.keys.won.game": "n: neues Spiel   v: Auswertung   scores   ?: mehr   q: Ende",
    "terminal.keys.lost": "n: neues Spiel   w: warum   v: Auswertung   ?: mehr   q: Ende",
    "terminal.wait": "Weiter mit der Eingabetaste.",
    "terminal.not_a_pile": "Das ist kein Stapel. Gib 1 bis 12 ein, c für die Mitte oder ?.",
    "terminal.pick_earlier": "Gib die Nummer eines Spiels ein oder drücke die Eingabetaste.",
    "terminal.confirm": "Gib yes ein oder drücke die Eingabetaste, um weiterzuspielen.",
    "terminal.put_aside": "Mit back holst du dein letztes Spiel zurück.",
    "terminal.resumed": "Dein gespeichertes Spiel geht weiter.",
    "terminal.resumed.own_rules": "Dein gespeichertes Spiel geht weiter, mit seinen eigenen "
    "Regeln und seinem Startwert.",
    "terminal.small": "Das Spielfeld braucht 80 mal 24 Zeichen. Vergrößere das Fenster und "
    "drücke die Eingabetaste, oder spiele ohne Bild weiter.",
    "terminal.score": "Punkte: {score}.",
    "terminal.saved": "Gespeichert unter {path}.",
}
