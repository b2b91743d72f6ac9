// The play view with no network. A tap on a roll shows the odds for real dice, and over HTTPS a
// copy of the page is kept for service-worker.js. Its changes wait in the queue: see waiting.js.
(() => {
  const play = document.querySelector("[data-works-offline]");
  const realDice = document.getElementById("real-dice");
  const dialog = document.getElementById("dialog");
  const ROLL = "[data-works-offline] a[href*='/roll/']";
  let isCutOff = false;

  function showOdds(link) {
    const body = document.getElementById("dialog-body");
    body.replaceChildren(realDice.content.cloneNode(true));
    body.querySelector("h2").textContent = link.getAttribute("aria-label") ?? link.innerText;
    // Damage has dice where a level would be, and so no row. The last row is for all higher levels.
    const level = Number(link.querySelector("b")?.textContent);
    const rows = [...body.querySelectorAll("tbody tr")];
    const row = rows.reverse().find((each) => parseInt(each.cells[0].textContent) <= level);
    row?.setAttribute("aria-current", "true");
    if (!dialog.open) dialog.showModal();
    row?.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    isCutOff = [0, 502, 504].includes(xhr.status);
    if (isCutOff && requestConfig.elt.matches(ROLL)) showOdds(requestConfig.elt);
  });

  // A dialog would open long after it was wanted, and another page would lose this one.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || !isCutOff) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.matches(ROLL)) showOdds(link);
  }, true);

  if (!navigator.serviceWorker) return;

  const pageAsServed = document.documentElement.cloneNode(true);
  const address = location.origin + location.pathname;
  // The name that service-worker.js looks for.
  const COPY = "/last-play-view";

  async function keepPage() {
    pageAsServed.querySelector("[data-works-offline]").replaceWith(play.cloneNode(true));
    for (const message of pageAsServed.querySelectorAll(".notice, .refusal, main > .warning")) message.remove();
    for (const styled of pageAsServed.querySelectorAll("[style]")) styled.removeAttribute("style");
    const headers = {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Location": address,
      "Content-Security-Policy": "default-src 'self'",
    };
    const copy = new Response(`<!doctype html>${pageAsServed.outerHTML}`, { headers });
    await (await device.openCache())?.put(COPY, copy);
  }

  // Keeps the styles, scripts and pictures of this page, and drops those of any other.
  async function keepFiles() {
    await document.fonts.ready;
    const cache = await device.openCache();
    if (!cache) return;
    const named = [...document.querySelectorAll("link, script[src], img, use")].map(
      (element) => new URL(element.getAttribute("src") ?? element.getAttribute("href"), address).href.split("#")[0],
    );
    const fonts = performance.getEntriesByType("resource").map(({ name }) => name).filter((url) => url.endsWith(".woff2"));
    const wanted = new Set([...named, ...fonts, location.origin + COPY]);
    const kept = (await cache.keys()).map(({ url }) => url);
    const missing = [...wanted].filter((url) => !kept.includes(url) && !url.endsWith(COPY));
    await Promise.all(missing.map((url) => cache.add(url)));
    await keepPage();
    await Promise.all(kept.filter((url) => !wanted.has(url)).map((url) => cache.delete(url)));
  }

  // The page works without its copy, if storage is full or the network goes first.
  const ignoreFailure = (promise) => promise.catch(() => {});

  addEventListener("load", () => {
    ignoreFailure(navigator.serviceWorker.register(realDice.dataset.serviceWorker));
    ignoreFailure(keepFiles());
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, target } }) => {
    if (target === play && xhr.status === 200) ignoreFailure(keepPage());
  });
})();
