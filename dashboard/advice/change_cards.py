"""A change that advice offers: one sentence, one picture, its worst cost, and a press to play, save or print it."""

import streamlit as st
from markupsafe import Markup

from dashboard.invitations.inviting import offer_invitation
from dashboard.rules.handing_out import offer_sharing
from dashboard.shell import navigation
from dashboard.shell.database import user_store
from dashboard.shell.frame import no_tracebacks
from dashboard.widgets import changes
from dashboard.widgets.text import plain
from engine.advice.changes import Change
from engine.advice.problems import forecast_by
from engine.core.rules import Rules
from engine.core.words import sentence
from engine.printing.kit import kit
from engine.rulesets.catalogue import Catalogue
from engine.store import rule_sets

_LETTER_PAPER = ("-US", "-CA", "-MX")
_PICTURE = Markup('<figure class="fd-shift" style="{}"><figcaption><b>{}.</b> {}</figcaption>{}</figure>')
_BAR = Markup(
    '<div><span>{}</span><i aria-hidden="true"><i style="width: {:.1%}"></i></i><b>{}<small>{}</small></b></div>'
)


def _picture(parent: Rules, change: Change, key: str) -> Markup:
    """A bar for the rules as they are, and one for the change. The aim is tinted behind them."""
    measure, aim, forecast = change.trial.measure(key), change.trial.yardstick.aims[key], change.trial.forecast[key]
    top = 1.1 * max(aim.low, *forecast) or 1
    before, after, low, high = map(measure.shown, forecast)
    bars = _BAR.format(f"{parent.name}, as it is", max(forecast.before / top, 0), before, "")
    bars += _BAR.format(
        "With the change", max(forecast.after / top, 0), after, f"likely {low} to {high}" * (low != high)
    )
    places = f"--from: {aim.low / top:.1%}; --to: {min(aim.high / top, 1):.1%}"
    return _PICTURE.format(
        places, measure.label, f"{forecast_by(change.trial.crowd, measure)}. Tinted: {aim.said(measure)}.", bars
    )


def show_change(book: Catalogue, parent: Rules, change: Change, at: int) -> None:
    st.html(Markup().join(_picture(parent, change, key) for key in change.aimed))
    st.markdown(plain(change.worst))
    _offer(book, parent, change, at)
    with st.expander("What else it moves", type="compact"):
        for crowd, moves in change.moves.items():
            st.markdown("\n- ".join(map(plain, (f"With {crowd}:", *map(sentence, moves)))))
        st.markdown(plain(f"{change.checked} {change.cards}."))


def _offer(book: Catalogue, parent: Rules, change: Change, at: int) -> None:
    """Games and score sheets name their rule set, so playing a change or printing it saves it too."""
    store, size = user_store(), "letter" if (st.context.locale or "").endswith(_LETTER_PAPER) else "a4"
    rules = book.placed(change.rules.replaced({"name": book.next_name(parent, change.rules)}))

    def saved() -> tuple[Catalogue, Rules]:
        notes = change.rules.notes
        with store.write() as con:
            kept = rule_sets.save_version(con, parent, change.rules, "", notes.why, notes.watch, notes.forecast)
            return rule_sets.catalogue(con), kept

    def save() -> None:
        with no_tracebacks():
            changes.announce(f"Saved as {saved()[1].name}.")

    with st.container(horizontal=True, gap="xsmall"):
        st.download_button(
            "Print the kit",
            lambda: kit(*saved(), "changed", size).content,
            book.file_name(rules, "-kit.pdf"),
            "application/pdf",
            f"print-{at}",
            on_click=save,
            type="secondary" if at else "primary",
            icon=":material/print:",
        )
        if st.button("Play it", f"play-{at}"):
            now, kept = saved()
            navigation.go("play", rules=now.address(kept))
        offer_invitation(book, rules, f"invite-{at}", parent)
        if rules.name not in book.rule_sets:
            st.button("Save it", f"save-{at}", on_click=save)
            return
        offer_sharing(book, rules, f"share-{at}")
    label, address = plain(f"Saved as {rules.name}"), {"rules": book.address(rules)}
    st.page_link(navigation.file("rules"), label=label, icon=":material/check_circle:", query_params=address)
