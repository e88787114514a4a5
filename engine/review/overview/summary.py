"""What the overview and the report open with."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.answers.each_game import game_names
from engine.answers.finding import Finding
from engine.answers.sections import Chart, Figure, Miniature
from engine.review.overview import overview_sections, ranked_findings
from engine.review.players import opinions
from engine.stats.source import Source

MOST_COMMENTS, LONGEST_COMMENT = 2, 110


class Comment(NamedTuple):
    game_id: int
    player: str | None
    text: str


class Summary(NamedTuple):
    """`names` are those of the games that the findings and the comments point to."""

    findings: Sequence[Finding]
    figures: Sequence[Figure]
    miniatures: Sequence[tuple[Miniature, Chart]]
    marks: Sequence[Figure]
    comments: Sequence[Comment]
    names: Mapping[int, str]

    @property
    def headline(self) -> str:
        return ranked_findings.main_problem(self.findings)

    @property
    def standing_out(self) -> list[Finding]:
        """The main problem comes first."""
        return [finding for finding in self.findings if finding.strength != "none"]

    @property
    def early(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.strength == "none" and finding.too_early]

    @property
    def fine(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.strength == "none" and not finding.too_early]


def summarise(source: Source) -> Summary:
    found = ranked_findings.findings(source)
    comments = [
        Comment(game_id, player, textwrap.shorten(text, LONGEST_COMMENT, placeholder="…"))
        for game_id, player, text in opinions.comments(source, MOST_COMMENTS)
    ]
    games = {game for finding in found for game in finding.games} | {comment.game_id for comment in comments}
    figures, miniatures = overview_sections.against_aims(source, found), overview_sections.miniatures(source)
    return Summary(found, figures, miniatures, opinions.marks(source), comments, game_names(source, games))
