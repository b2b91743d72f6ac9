// Sends htmx's requests one at a time, in the order that they were asked for.
// htmx's own queue forgets all that is behind a request whose button has gone.
//
// A write that gets no answer keeps its place, and is sent again as it was, with the same key.
// The server counts a key once: see core/idempotency.py.
//
// The document hears "queue:added", "queue:sent" and "queue:ended" of each write: see waiting.js.
const requests = (() => {
  // No reply, or one from a proxy or a busy database.
  const UNANSWERED = [0, 502, 503, 504];
  const RETRY_MS = [700, 1500, 3000, 5000];
  // A network that has gone may give no error, and a poll would then hold up the line.
  const POLL_TIMEOUT_MS = 10000;
  const waiting = [];
  let current = null;
  let retryTimer;
  // Holds the element of a write if it has left the page, as a picker's results do when it closes.
  const shelf = Object.assign(document.createElement("div"), { hidden: true });

  const all = () => (current ? [current, ...waiting] : [...waiting]);
  // randomUUID is missing on plain HTTP, which is how phones reach a table's server.
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function announce(name, request, more) {
    if (request.verb !== "post") return;
    document.dispatchEvent(new CustomEvent(`queue:${name}`, { detail: { request, ...more } }));
  }

  function add(request, more) {
    waiting.push(Object.assign(request, { key: request.key ?? newKey(), tries: request.tries ?? 0 }));
    announce("added", request, more);
    sendNext();
  }

  function sendNext() {
    while (!current && waiting.length) send(waiting.shift());
  }

  function send(request) {
    current = request;
    request.isOnItsWay = false;
    if (request.sent && !request.elt.isConnected) document.body.appendChild(shelf).append(request.elt);
    request.issueRequest(true);
    // htmx sends nothing for an element that has gone, or a form that is invalid.
    if (!request.isOnItsWay) end();
  }

  function end(xhr) {
    const request = current;
    current = null;
    shelf.replaceChildren();
    announce("ended", request, { xhr });
  }

  // After a lost reply, an expired login leaves it unknown whether the first try was saved.
  function willRetry({ status }) {
    if (current?.verb !== "post" || current.isAbandoned) return false;
    return UNANSWERED.includes(status) || (status === 401 && current.tries > 0);
  }

  function retry() {
    clearTimeout(retryTimer);
    retryTimer = null;
    send(current);
    sendNext();
  }

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, path, issueRequest, triggeringEvent } = event.detail;
    if (elt.matches("[hx-sync]") || (current?.elt === elt && current.isStandIn)) return;
    event.preventDefault();
    if (elt.id === "poll" && (current || document.hidden)) return;
    // A search reads its fields when its turn comes, so it needs only one place in the line.
    if (verb === "get" && waiting.some((each) => each.elt === elt)) return;
    add({ elt, verb, path, issueRequest }, { triggeringEvent });
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "poll") detail.timeout = POLL_TIMEOUT_MS;
    if (detail.verb === "get") return detail.formData.delete("request_key");
    if (current?.elt !== detail.elt) return;
    current.sent ??= { path: detail.path, formData: detail.formData };
    current.sent.formData.set("request_key", current.key);
    Object.assign(detail, current.sent, { parameters: current.sent.formData });
    // Someone else may have logged in since, in another tab.
    Object.assign(detail.headers, { "Page-User": document.body.dataset.user }, current.headers);
    if (current.tries) detail.errors = [];
  });

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (current?.elt !== detail.elt) return;
    current.isOnItsWay = true;
    announce("sent", current);
    detail.xhr.addEventListener("loadend", () => {
      if (willRetry(detail.xhr)) {
        retryTimer = setTimeout(retry, RETRY_MS[current.tries++] ?? RETRY_MS.at(-1));
        return;
      }
      end(detail.xhr);
      sendNext();
    });
  });

  // The answer to a stand-in is for whoever posted it, and not for htmx to swap in.
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { requestConfig, xhr } = event.detail;
    if (current?.elt !== requestConfig.elt || !current.isStandIn || willRetry(xhr)) return;
    event.preventDefault();
    event.detail.successful = true;
    current.onAnswer(xhr);
  });

  addEventListener("online", () => retryTimer && retry());

  // A hidden tab has not been polling.
  document.addEventListener("visibilitychange", () => {
    const poll = document.getElementById("poll");
    if (poll && !document.hidden) htmx.trigger(poll, "refresh");
  });

  return {
    all,
    newKey,
    willRetry,
    isRetrying: () => current?.tries > 0,
    anyWaiting: () => waiting.length > 0,
    holds: (element) => all().some((each) => [each.elt, each.control].includes(element)),

    // Sends a write that no htmx element asked for, from an element that stands in for one.
    post(path, formData, options) {
      const elt = document.createElement("span");
      // saving.js reports a failure.
      const issueRequest = () => htmx.ajax("post", path, { source: elt }).catch(() => {});
      add({ elt, verb: "post", path, sent: { path, formData }, issueRequest, isStandIn: true, ...options });
    },

    giveUp() {
      const dropped = all();
      waiting.length = 0;
      if (retryTimer) current = null;
      else if (current) current.isAbandoned = true;
      clearTimeout(retryTimer);
      retryTimer = null;
      for (const request of dropped) announce("ended", request, { isGivenUp: true });
    },
  };
})();
