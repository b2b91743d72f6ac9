// Tells, on any page and in its title, that a fight, a challenge or a roll is waiting for the user.
// It keeps out of htmx's line, since a failure here is nothing that the user did.
(() => {
  const calls = document.getElementById("calls");
  if (!calls) return;
  const RETRY_MS = 10000;
  let state = {};
  let prefix = "";
  let timer;

  function show(html) {
    calls.innerHTML = html;
    state = calls.firstElementChild.dataset;
    // The fight's own page needs only the title.
    calls.querySelector(`[href="${location.pathname}"]`)?.toggleAttribute("hidden");
    htmx.process(calls);
  }

  function retitle() {
    const own = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title;
    const call = calls.querySelector("[data-title]");
    prefix = call ? `● ${call.dataset.title} · ` : "";
    document.title = prefix + own;
  }

  async function ask() {
    clearTimeout(timer);
    // A hidden tab goes on only in a fight, for the sake of its title.
    if (document.hidden && !("fighting" in state)) return;
    try {
      const reply = await fetch(`${calls.dataset.from}?seen=${state.seen ?? ""}`, { redirect: "error" });
      if (reply.status === 200) show(await reply.text());
      retitle();
    } catch {
      // The next try may do better.
    }
    clearTimeout(timer);
    timer = setTimeout(ask, state.wait ?? RETRY_MS);
  }

  // The bars that stick to the bottom of a page keep above the calls.
  new ResizeObserver(() => {
    const gap = calls.offsetHeight ? ".6rem" : "0rem";
    document.body.style.setProperty("--calls-height", `calc(${calls.offsetHeight}px + ${gap})`);
  }).observe(calls);

  document.addEventListener("visibilitychange", () => document.hidden || ask());
  document.getElementById("dialog").addEventListener("close", () => prefix && ask());
  // A live page that has news may have a call too, and a call that was answered should go.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { elt } = detail.requestConfig;
    if (detail.shouldSwap && (elt.id === "poll" || calls.contains(elt))) ask();
  });
  ask();
})();
