"""Pages run without a browser."""

import re
from html import unescape

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from tests.browsing import ROOT

# No installed package has components, and looking for them takes longer than drawing a page.
BidiComponentManager.discover_and_register_components = lambda *_, **__: None


def open_page(page, **address):
    app = AppTest.from_file(str(ROOT / "dashboard" / "app.py"), default_timeout=120)
    if page != "overview":
        # `switch_page` needs a run of the overview first, which would double the time and carry its filters over.
        app._page_hash = calc_hash(page)
    app.query_params.update(address)
    return ran(app)


def ran(app):
    """Run the page again, and see that it did not fail."""
    app.run()
    assert not app.exception
    assert "fault of its own" not in text_of(app)
    return app


def text_of(app):
    """What the page says, without its escapes."""
    kinds = ("title", "header", "subheader", "markdown", "caption", "text", "info", "success", "warning", "error")
    texts = [re.sub(r"\\(.)", r"\1", element.value) for kind in kinds for element in app.get(kind)]
    texts = [text.replace("\n\n", " ") for text in texts]
    markup = [element.proto.body for element in app.get("html") if not element.proto.body.startswith("<style")]
    texts += [unescape(re.sub(r"<[^>]*>", " ", body)) for body in markup]
    return re.sub(" +", " ", "\n".join(texts)).replace("\u2060", "")
