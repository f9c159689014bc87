import json

import clock_solitaire as cs


def reason(reply):
    return reply["refusal"] and reply["refusal"]["reason"]


class Tab:
    """Sends messages as the element does, to one or more servers in turn."""

    def __init__(self, *servers, **options):
        self.servers, self.options, self.turns, self.state = servers, options, 0, {}

    def send(self, type, **fields):
        known = {name: self.state[name] for name in ("game", "seen") if name in self.state}
        server, self.turns = self.servers[self.turns % len(self.servers)], self.turns + 1
        text = json.dumps({"type": type, **known, **fields})
        reply = json.loads(json.dumps(server.handle(json.loads(text), **self.options)))
        self.state = reply if "game" in reply else self.state
        return reply

    def right_pile(self):
        view = cs.from_data(self.state["view"])
        return view.position_of(view.card.rank).value

    def play(self, cards=52, **fields):
        for _ in range(cards):
            if "pick" in self.state["actions"]:
                assert reason(self.send("pick", position=self.right_pile(), **fields)) is None
        return self.state

    def record(self):
        return self.send("record")["record"]

    def titles(self, kind):
        return [row["title"] for row in self.record()[kind]]
