// A tap counts once. Steppers are the exception: they count every press.
//
// The second tap of a double tap may land on another button, which the reply to the first has put
// under the finger, even on another page. So the spot itself is covered for a moment.
(() => {
  const DOUBLE_TAP_MS = 550;
  const PRESSED = "button:not([type=button], [form=step]), a[hx-get]";
  const cover = document.getElementById("tap-cover");
  let lastPressed;
  let timer;

  function coverSpot({ x, y, until }) {
    Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
    cover.hidden = x === undefined;
    clearTimeout(timer);
    timer = setTimeout(() => {
      cover.hidden = true;
      lastPressed = null;
    }, until - Date.now());
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const earlier = JSON.parse(sessionStorage.getItem("tap"));
  if (earlier?.until > Date.now()) coverSpot(earlier);

  // An open dialog lies over everything outside it.
  addEventListener("DOMContentLoaded", () => {
    const dialog = document.getElementById("dialog");
    new MutationObserver(() => (dialog.open ? dialog : document.body).append(cover))
      .observe(dialog, { attributeFilter: ["open"] });
  });

  cover.addEventListener("mousedown", ignore);
  cover.addEventListener("click", ignore);

  document.addEventListener("click", (event) => {
    const button = event.target.closest(PRESSED);
    if (!button || button.form?.matches("[method=dialog], [role=search], [data-autosave]")) return;
    const isUnderWay = requests.holds(button) || (button.form && requests.holds(button.form));
    // Where a press is marked as waiting, another is meant as another: a second shot, a second wound.
    const isMarked = button.closest("[data-works-offline] [data-waiting]");
    if ((isUnderWay && !isMarked) || (button === lastPressed && event.isTrusted)) return ignore(event);
    lastPressed = button;
    // A press by keyboard has no spot.
    const spot = event.detail ? { x: event.clientX, y: event.clientY } : {};
    const tap = { ...spot, until: Date.now() + DOUBLE_TAP_MS };
    sessionStorage.setItem("tap", JSON.stringify(tap));
    coverSpot(tap);
  }, true);
})();
