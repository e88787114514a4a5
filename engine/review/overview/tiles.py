"""A figure as HTML, the same on a page and in the report."""

import re

from markupsafe import Markup

from engine.answers.sections import Figure

_SIGNS = {
    "met": ("✓", "Its likely range is within it"),
    "open": ("?", "Too few games to tell"),
    "off": ("!", "Its likely range is outside it"),
    "missed": ("✕", "Clearly outside it"),
}


def tile(figure: Figure) -> Markup:
    details = Markup(" ").join(Markup("<span>{}</span>").format(part) for part in re.split(r"(?<=;) ", figure.detail))
    kinds, places = ["fd-own"] if figure.colour else [], {"shade": figure.colour} if figure.colour else {}
    if aim := figure.aim:
        sign, meaning = _SIGNS[aim.standing]
        details += Markup(' <em><i role="img" aria-label="{0}" title="{0}">{1}</i> {2}</em>').format(
            meaning, sign, aim.words
        )
        kinds.append(f"fd-aimed fd-{aim.standing}")
        places |= {"from": f"{aim.low:.1%}", "to": f"{aim.high:.1%}"}
    if figure.span:
        details += Markup('<i class="fd-range" aria-hidden="true"></i>')
        places |= {name: f"{share:.1%}" for name, share in zip(("at", "low", "high"), figure.span, strict=True)}
    style = "; ".join(f"--{name}: {value}" for name, value in places.items())
    return Markup('<div class="{}" style="{}"><dt>{}</dt><dd><b>{}</b> {}</dd></div>').format(
        " ".join(kinds), style, figure.label, figure.value, details
    )
