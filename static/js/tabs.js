// A phone shows one tab's cards: those of the tab that the address points into.
// CSS could do it with :has(:target), but would then search the whole sheet after every edit.
(() => {
  const first = document.body.dataset.openTab;
  const named = (hash) => document.getElementById(hash.slice(1));
  const tabAround = (element) => element?.closest("[data-tab]")?.dataset.tab;
  const tabOf = (hash) => tabAround(named(hash));
  const troubles = ["comment", "trouble"].map((name) => document.getElementsByClassName(name));

  function mark() {
    const flagged = troubles.flatMap((live) => [...live].map(tabAround));
    for (const link of document.getElementById("tabs").children) {
      const tab = tabOf(link.hash);
      if (tab === document.body.dataset.openTab) link.setAttribute("aria-current", "true");
      else link.removeAttribute("aria-current");
      link.classList.toggle("flagged", flagged.includes(tab));
    }
  }

  function open() {
    const tab = tabOf(location.hash) ?? first;
    const wasHidden = named(location.hash)?.getClientRects().length === 0;
    document.body.dataset.openTab = tab;
    mark();
    const tabs = document.getElementById("tabs");
    if (tabs.offsetHeight && tabs.querySelector(`[href="${CSS.escape(location.hash)}"]`)) {
      scrollTo(0, 0);
      document.querySelector(`[data-tab="${tab}"] .comment`)?.scrollIntoView({ block: "center" });
    } else if (wasHidden) {
      named(location.hash).scrollIntoView();
    }
  }

  addEventListener("hashchange", open);
  document.addEventListener("htmx:afterSettle", mark);
  open();
})();
