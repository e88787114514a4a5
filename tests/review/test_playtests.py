from dataclasses import replace

from engine.core.record import Rating
from engine.review.players.opinions import opinions
from tests.asking import ask, table_of
from tests.evening import played
from tests.playing import stored


def test_ratings_are_set_beside_who_won(store):
    records = [record for record in played(6) if not record.outcome().drawn][:4]
    winners = [record.outcome().winner for record in records]
    stored(
        store, [replace(r, ratings=[Rating(w, 5, 4), Rating(1 - w, 2)]) for r, w in zip(records, winners, strict=True)]
    )
    section, behind = ask(store, opinions)
    assert (
        section.answer == "Out of 5, players gave 3.5 for fun and 4 for clarity. For fun, winners gave 5 and losers 2."
    )
    table = table_of(section, "ratings-fun")
    assert (table["Low"] < table["High"]).drop_nulls().all(), "Four equal ratings are no certainty."
    assert behind["ratings-fun"][0] == [1, 2, 3, 4]


def test_a_comment_alone_makes_no_figures(store):
    stored(store, played(1, ratings=[Rating(0, comment="Fine")]))
    assert ask(store, opinions)[0] is None
