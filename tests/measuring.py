"""How long a page is in a browser."""

from typing import NamedTuple

from tests.browsing import settle

SCREEN = {"width": 1440, "height": 900}
_DRAWN = "!document.querySelector('[data-testid=stPlotlyChart]:not(:has(.main-svg)), [data-stale=true]')"
# The words are all that can be read beside the menu, with those in charts. A figure is a word.
_LENGTH = r"""() => {
  const main = document.querySelector("[data-testid=stMainBlockContainer]");
  const top = main.getBoundingClientRect().top;
  const charts = [...main.querySelectorAll("[data-testid=stPlotlyChart]")].filter((one) => one.checkVisibility());
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  let words = 0;
  for (let text; (text = texts.nextNode()); ) {
    const unread = text.parentElement.closest("[data-testid=stIconMaterial], details:not([open]) > :not(summary)");
    if (unread || !text.parentElement.checkVisibility()) continue;
    words += text.data.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length;
  }
  const inSight = charts.filter((one) => one.getBoundingClientRect().top - top < 800);
  return [Math.round(main.getBoundingClientRect().height), words, charts.length, inSight.length];
}"""


class Length(NamedTuple):
    """`in_sight` are the charts that start within the top 800 pixels."""

    height: int
    words: int
    charts: int
    in_sight: int


def drawn(page):
    settle(page)
    page.wait_for_function(_DRAWN)
    return page


def length_of(page):
    return Length(*drawn(page).evaluate(_LENGTH))


def open_tab(page, label):
    page.get_by_role("tab", name=label, exact=True).click()
    page.get_by_role("tabpanel", name=label, exact=True).locator("[data-testid=stElementContainer]").first.wait_for()
    return drawn(page)


_FAINT = r"""() => {
  const parts = (colour) => {
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
  };
  const over = ([r, g, b, a], under) => [r, g, b].map((one, at) => (one * a + under[at] * (255 - a)) / 255);
  const behind = (one) =>
    one ? over(parts(getComputedStyle(one).backgroundColor), behind(one.parentElement)) : [255, 255, 255];
  const light = (rgb) => rgb.map((one) => (one /= 255) <= 0.04045 ? one / 12.92 : ((one + 0.055) / 1.055) ** 2.4)
    .reduce((sum, one, at) => sum + one * [0.2126, 0.7152, 0.0722][at], 0.05);
  const found = [];
  for (const one of document.querySelectorAll("[data-testid=stMain] :is(button:enabled, a) p")) {
    const back = behind(one), [a, b] = [light(over(parts(getComputedStyle(one).color), back)), light(back)];
    if (one.checkVisibility() && Math.max(a / b, b / a) < 4.5) found.push(one.innerText);
  }
  return found;
}"""


def faint_controls(page):
    """The labels of buttons, pills and links whose contrast is under 4.5 to 1."""
    return drawn(page).evaluate(_FAINT)
