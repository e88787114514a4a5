import pytest

from engine.lab.learning import depth, players
from engine.rulesets.catalogue import built_in


def test_the_report_comes_as_json_is_kept_and_is_told_in_words(facedown, monkeypatch, tmp_path):
    monkeypatch.setattr(players, "EFFORT", 0.002)
    monkeypatch.setenv("FACEDOWN_CACHE", str(tmp_path))
    assert depth.kept_report(built_in()["gops"], 3) is None
    report = facedown("depth", "--rules", "gops", "--seed", 3, "--json").json
    assert [rung["bot"] for rung in report["ladder"]] == ["random", "matcher", "raiser", "blocker", "reader", "bluffer"]
    assert [one["name"] for one in report["mechanics"]] == ["counting", "mixing"]
    assert {"depth", "ties", "draws", "points_carried"} <= set(report["measures"])
    told = {
        "share": [*report["ladder"], report["exploiter"]],
        "worth": report["mechanics"],
        "value": report["measures"].values(),
    }
    assert all(one["low"] <= one[key] <= one["high"] for key, some in told.items() for one in some)
    assert report["measures"]["cards"]["value"] == 39

    monkeypatch.setattr(players, "train", None)
    assert depth.kept_report(built_in()["gops"], 3).as_json() == report
    said = facedown("depth", "--rules", "gops", "--seed", 3).out
    assert all(text in said for text in (report["trust"], *(one["text"] for one in report["mechanics"])))


@pytest.mark.parametrize(
    "words, status, said", [([], 2, "Name a rule set"), (["--rules", "freeform"], 1, "no bot can learn")]
)
def test_what_cannot_be_learnt_is_refused(facedown, words, status, said):
    ran = facedown("depth", *words)
    assert (ran.status, said in ran.err) == (status, True)
