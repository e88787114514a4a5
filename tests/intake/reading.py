"""Files put before the referee, with no database."""

from engine.intake.checking.refereeing import understood
from engine.intake.choices import Choices
from engine.rulesets.catalogue import Catalogue
from engine.sheets.files.cells import read_sheets


def read(content, **choices):
    choices, content = Choices(**choices), content.encode() if isinstance(content, str) else content
    return understood(read_sheets("friday.csv", content, choices.encoding), Catalogue(), choices)


def verdicts(content, **choices):
    return list(read(content, **choices)[1].verdicts())


def remarks(content, **choices):
    return "\n".join(map(str, read(content, **choices)[0].remarks))


def records(content, **choices):
    found = verdicts(content, **choices)
    assert [str(problem) for verdict in found for problem in verdict.problems] == []
    return [verdict.record for verdict in found]


def told(found):
    return "\n".join(str(said) for verdict in found for said in (*verdict.problems, *verdict.remarks))


def essence(record):
    """What any form of a game's sheet must give: who did what, by name. Hands are not always written."""
    names = [player.name.casefold() for player in record.players]
    plays = {
        (
            step.kind,
            step.round,
            step.turn,
            names[seat] if seat >= 0 else "",
            names[value] if step.kind == "first" else str(value),
        )
        for step in record.steps
        for seat, value in step.values.items()
        if step.kind != "hand"
    }
    scores = record.outcome().scores
    return record.label, record.date, record.rules.name, plays, scores and dict(zip(names, scores, strict=True))
