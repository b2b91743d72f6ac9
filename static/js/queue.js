// Sends htmx's requests one at a time, in the order that they were asked for.
// htmx's own queue forgets all that is behind a request whose button has gone.
const requests = (() => {
  const waiting = [];
  let sending = null;

  function sendNext() {
    while (!sending && waiting.length) waiting.shift().issueRequest(true);
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb } = event.detail;
    if (elt.matches("[hx-sync]")) return;
    event.preventDefault();
    if (elt.id === "poll" && (sending || document.hidden)) return;
    // A search reads its fields when its turn comes, so it needs only one place in the line.
    if (verb === "get" && waiting.some((each) => each.elt === elt)) return;
    waiting.push(event.detail);
    sendNext();
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.elt.matches("[hx-sync]")) return;
    sending = detail.elt;
    detail.xhr.addEventListener("loadend", () => {
      sending = null;
      sendNext();
    });
  });

  // A hidden tab has not been polling.
  document.addEventListener("visibilitychange", () => {
    const poll = document.getElementById("poll");
    if (poll && !document.hidden) htmx.trigger(poll, "refresh");
  });

  return {
    anyWaiting: () => waiting.length > 0,
    holds: (element) => sending === element || waiting.some(({ elt }) => elt === element),
  };
})();
