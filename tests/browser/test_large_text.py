"""The lobby on a phone whose owner has asked for large text."""

import pytest

FAULTS = """() => {
  const words = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const {data, parentElement: parent} = texts.currentNode;
    if (!data.trim() || !parent.checkVisibility()) continue;
    if (getComputedStyle(parent).clipPath !== 'none') continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    for (const box of range.getClientRects()) words.push([data.trim(), box]);
  }
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ['the page scrolls sideways'] : [];
  words.forEach(([one, a], i) => {
    if (a.left < 0 || a.right > width) faults.push(`${one} is off the screen`);
    for (const [other, b] of words.slice(i + 1)) {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      // A line's box is taller than its letters, so neighbouring lines share a little.
      if (across > 1 && down > a.height / 4) faults.push(`${one} overlaps ${other}`);
    }
  });
  return faults;
}"""


@pytest.mark.parametrize("name", [None, "W" * 20])
def test_no_words_overlap_or_leave_the_screen(site, visitors, name):
    page = visitors.open(site, name)
    browser = page.context.new_cdp_session(page)
    found = []
    for kind in ("cash", "tournament"):
        page.goto(f"/poker?kind={kind}")
        page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
        for width, text in [(320, 16), (320, 24), (390, 32)]:
            page.set_viewport_size({"width": width, "height": 844})
            browser.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            page.wait_for_function(f"() => getComputedStyle(document.body).fontSize == '{text}px'")
            found += [f"{kind}, {text}px at {width}: {fault}" for fault in page.evaluate(FAULTS)]
    assert not found, "\n".join(found)
