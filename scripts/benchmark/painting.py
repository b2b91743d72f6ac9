"""From a tap to the new figure on the screen, in a slowed Chromium the size of a phone."""

import shutil
import statistics

from playwright.sync_api import sync_playwright

from scripts.benchmark.club import Member

TAPS = 20
SLOWED = 4

# A frame's callbacks run before it is painted, so a task that they queue runs just after.
_WATCH = """field => {
  const before = field.value;
  window.painted = new Promise((resolve) => addEventListener("click", (tap) => {
    const done = () => setTimeout(() => resolve(performance.now() - tap.timeStamp));
    const check = () => requestAnimationFrame(() => (field.value === before ? check() : done()));
    check();
  }, { capture: true, once: true }));
}"""


def tap_to_paint(port: int, member: Member) -> float | None:
    """The median, in seconds, of raising different skills."""
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not path:
        return None
    url, times = f"http://127.0.0.1:{port}", []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        phone = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
        phone.add_cookies([{"name": "sessionid", "value": member.session, "url": url}])
        page = phone.new_page()
        page.goto(f"{url}{member.page}#skills")
        phone.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        for row in page.locator("#skill-rows > li").all()[:TAPS]:
            row.evaluate("row => row.scrollIntoView({ block: 'center' })")
            # The flash of the last figure is over by then.
            page.wait_for_timeout(1000)
            row.locator("[id^=level-]").evaluate(_WATCH)
            # Locator.tap() would run checks of its own in the page, while it is timed.
            box = row.locator("[id^=raise-]").bounding_box()
            assert box is not None
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            times.append(page.evaluate("window.painted") / 1000)
    return float(statistics.median(times))
