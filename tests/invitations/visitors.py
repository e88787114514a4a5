"""Visitors who play on the page's own Python, without a browser."""

import json
import re
from random import Random

from engine.invitations import codes, making
from engine.invitations.visiting import Host
from engine.store import invitations

_BUTTON = re.compile(r'<button(?![^>]*disabled)[^>]*data-act="(\w+)"[^>]*data-seat="(\d)"(?: data-value="([^"]*)")?')


def invited(store, *offered, questions=()):
    """An invitation with a random bot, and no page."""
    with store.write() as con:
        return invitations.keep(con, offered, [making.words_of(rules) for rules in offered], "random", questions)


class Visitor:
    def __init__(self, invitation, seed, name="", preferred=None, answers=()):
        self.invitation, self.rng, self.games = invitation, Random(seed), []
        versions = [
            {"keys": {"name": "x", **rules.settings()}, "words": words, "weights": []}
            for rules, words in zip(invitation.rule_sets, invitation.words, strict=True)
        ]
        design = invitation.rule_sets[0].design
        self.host = Host(json.dumps({"id": invitation.id, "design": design, "bot": "random", "versions": versions}))
        visitor = "".join(self.rng.choices(codes.LETTERS, k=8))
        self.said = {"visitor": visitor, "serial": 0, "name": name, "preferred": preferred, "answers": answers}

    def play(self, version=0, presses=10_000, friend=False, marks=(0, 0, 0), comment="", pauses=()):
        game = {
            "number": len(self.games) + 1, "version": version, "friend": friend, "day": 20_000, "seconds": 300,
            "marks": marks, "comment": comment, "events": [], "laid": {}, "pauses": [], "seed": str(self.rng.random()),
        }  # fmt: skip
        press, seconds = None, iter([0, *pauses])
        for _ in range(presses + 1):
            request = {"game": game, "press": press, "holder": 0, "seconds": next(seconds, 2)}
            answer = json.loads(self.host.press(json.dumps(request)))
            game, self.html = answer["game"], answer["html"]
            if answer["over"]:
                break
            act, seat, value = self.rng.choice(_BUTTON.findall(self.html))
            press = {"act": act, "seat": seat, "value": value.replace("&#39;", "'"), "step": answer["step"]}
        self.games.append(game)
        return self.say()

    def say(self, **said):
        self.said |= {"serial": self.said["serial"] + 1, **said}
        return self

    @property
    def code(self):
        return json.loads(self.host.code(json.dumps({**self.said, "games": self.games})))
