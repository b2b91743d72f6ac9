// Sends htmx's requests one at a time, in the order that they were asked for.
// htmx's own queue forgets all that is behind a request whose button has gone.
//
// A write that gets no answer keeps its place, and is sent again as it was, with the same key.
// The server counts a key once: see core/idempotency.py.
const requests = (() => {
  // No reply, or one from a proxy or a busy database.
  const UNANSWERED = [0, 502, 503, 504];
  const RETRY_MS = [700, 1500, 3000, 5000];
  const waiting = [];
  let current = null;
  let retryTimer;
  // Holds the element of a retry if it has left the page, as a picker's results do when it closes.
  const shelf = Object.assign(document.createElement("div"), { hidden: true });

  function sendNext() {
    while (!current && waiting.length) send(waiting.shift());
  }

  function send(request) {
    current = request;
    request.isOnItsWay = false;
    request.issueRequest(true);
    // htmx sends nothing for an element that has gone, or a form that is invalid.
    if (!request.isOnItsWay) current = null;
  }

  // After a lost reply, an expired login leaves it unknown whether the first try was saved.
  function willRetry({ status }) {
    if (current?.verb !== "post" || current.isAbandoned) return false;
    return UNANSWERED.includes(status) || (status === 401 && current.tries > 0);
  }

  function retry() {
    retryTimer = null;
    if (!current.elt.isConnected) document.body.appendChild(shelf).append(current.elt);
    send(current);
    sendNext();
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, issueRequest } = event.detail;
    if (elt.matches("[hx-sync]")) return;
    event.preventDefault();
    if (elt.id === "poll" && (current || document.hidden)) return;
    // A search reads its fields when its turn comes, so it needs only one place in the line.
    if (verb === "get" && waiting.some((each) => each.elt === elt)) return;
    waiting.push({ elt, verb, issueRequest, tries: 0 });
    sendNext();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb === "get") return detail.formData.delete("request_key");
    if (current?.elt !== detail.elt) return;
    // randomUUID is missing on plain HTTP, which is how phones reach a table's server.
    detail.formData.set("request_key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
    current.sent ??= { path: detail.path, formData: detail.formData };
    Object.assign(detail, current.sent, { parameters: current.sent.formData });
    if (current.tries) detail.errors = [];
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (current?.elt !== detail.elt) return;
    current.isOnItsWay = true;
    detail.xhr.addEventListener("loadend", () => {
      if (willRetry(detail.xhr)) {
        retryTimer = setTimeout(retry, RETRY_MS[current.tries++] ?? RETRY_MS.at(-1));
        return;
      }
      current = null;
      shelf.replaceChildren();
      sendNext();
    });
  });

  // A hidden tab has not been polling.
  document.addEventListener("visibilitychange", () => {
    const poll = document.getElementById("poll");
    if (poll && !document.hidden) htmx.trigger(poll, "refresh");
  });

  return {
    willRetry,
    isRetrying: () => current?.tries > 0,
    anyWaiting: () => waiting.length > 0,
    holds: (element) => [current, ...waiting].some((each) => each?.elt === element),
    giveUp() {
      waiting.length = 0;
      if (retryTimer) current = null;
      else if (current) current.isAbandoned = true;
      clearTimeout(retryTimer);
      retryTimer = null;
    },
  };
})();
