"""Using a page's controls by their names, without a browser."""

import re

from tests.pages import ran


def control(app, kind, label):
    found = [one for one in app.get(kind) if re.sub(r"\\(.)", r"\1", one.label).replace("\u2060", "").startswith(label)]
    assert found, f"There is no {kind} called {label}."
    return found[0]


def press(app, label):
    control(app, "button", label).click()
    return ran(app)


def fill(app, kind, label, value):
    """Sets a control. The page is run by the next press."""
    control(app, kind, label).set_value(value)
    return app


def links(app):
    """The labels of the page's links, with the parts of their addresses after the question mark."""
    return {re.sub(r"\\(.)", r"\1", link.proto.label): link.proto.query_string for link in app.get("page_link")}
