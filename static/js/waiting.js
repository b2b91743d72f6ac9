// Writes that wait for the server. Each is kept on the device until it is answered, and the user's
// next page sends what is left. One that is late is marked, and one that then fails is listed,
// on every page until the list is closed.
(() => {
  const LATE_MS = 1500;
  // Well within the time for which the server remembers a key.
  const KEPT_MS = 7 * 24 * 60 * 60 * 1000;
  const report = document.getElementById("dropped");
  const words = report.dataset;
  let lastTime = 0;

  const lateWrites = () => requests.all().filter((each) => each.isLate).map((each) => each.write);
  const tidy = (text) => text.trim().replace(/\s+/g, " ");
  const nameOf = (control) =>
    tidy(control.getAttribute("aria-label") ?? control.labels?.[0]?.textContent ?? control.textContent);
  const isTyped = (field) => field.matches("textarea, input") && ["text", "textarea"].includes(field.type);
  const canBeKept = ({ elt, isStandIn }) => !isStandIn && !elt.querySelector("[type=file], [type=password]");
  const fieldsOf = (formData) => [...formData].filter(([name]) => name !== "csrfmiddlewaretoken");

  function toFormData(fields) {
    const formData = new FormData();
    for (const [name, value] of fields) formData.append(name, value);
    return formData;
  }

  // What the element would send now. Other scripts may amend it, as they do in htmx:configRequest.
  function readValues(elt) {
    const formData = toFormData(htmx.values(elt).entries());
    htmx.trigger(elt, "queue:read", { formData, headers: {} });
    return formData;
  }

  // Names a write for the user: by its control, and what was typed for it.
  function describe({ elt, control }) {
    const typed = [...(elt.elements ?? [elt])].filter(isTyped).map((field) => field.value);
    return {
      label: [nameOf(control), ...typed].join(" ").trim(),
      steps: control.name === "steps" ? Number(control.value) : 0,
      place: control.closest("[id^=at-]")?.id,
    };
  }

  // Three presses of − read "−3", and two of Fire "Fire ×2".
  function summarize(writes) {
    const runs = [];
    for (const { label, steps } of writes) {
      const run = runs.at(-1);
      if (run && (steps ? run.isSteps : run.label === label)) run.count += steps || 1;
      else runs.push({ label, isSteps: Boolean(steps), count: steps || 1 });
    }
    const signed = (count) => (count < 0 ? `−${-count}` : `+${count}`);
    const times = (count) => (count > 1 ? ` ×${count}` : "");
    return runs.map(({ label, isSteps, count }) => (isSteps ? signed(count) : label + times(count))).join(", ");
  }

  function mark() {
    const late = lateWrites().filter((write) => write.place && write.page === location.pathname);
    for (const place of document.querySelectorAll("[data-waiting]")) delete place.dataset.waiting;
    for (const id of new Set(late.map((write) => write.place))) {
      const summary = summarize(late.filter((write) => write.place === id));
      document.getElementById(id)?.setAttribute("data-waiting", `${words.waitingWord}: ${summary}`);
    }
  }

  function markAsLate() {
    for (const request of requests.all()) if (request.write) request.isLate = true;
    mark();
  }

  function markAsCutOff() {
    for (const request of requests.all()) request.wasCutOff = true;
    markAsLate();
  }

  function listAsDropped({ label }, reason) {
    device.keepDropped([...device.dropped(), [label, reason]]);
    showDropped(label, reason);
  }

  function showDropped(label, reason) {
    const line = report.querySelector("ul").appendChild(document.createElement("li"));
    line.append(Object.assign(document.createElement("b"), { textContent: `${label}: ` }), reason);
    report.hidden = false;
  }

  function reasonFor({ status, responseText }) {
    if (status >= 500) return words.unconfirmed;
    const answer = new DOMParser().parseFromString(responseText, "text/html");
    const refusal = status === 422 && answer.querySelector(".refusal, .errorlist, p[role=alert]");
    return `${words.unsaved} ${refusal ? tidy(refusal.textContent) : ""}`;
  }

  document.addEventListener("queue:added", ({ detail: { request, triggeringEvent } }) => {
    const { elt, key, path } = request;
    request.control ??= triggeringEvent?.submitter ?? (elt.elements ? triggeringEvent?.target : elt) ?? elt;
    lastTime = Math.max(Date.now(), lastTime + 1);
    request.write ??= { key, path, at: lastTime, page: location.pathname, ...describe(request) };
    if (canBeKept(request)) {
      const formData = readValues(elt);
      // Here a form may be used again while it waits, so it can't be read when its turn comes.
      if (elt.closest("[data-works-offline]")) request.sent = { path, formData };
      device.keep(Object.assign(request.write, { fields: fieldsOf(formData) }));
    }
    if (requests.isRetrying()) markAsCutOff();
    else if (lateWrites().length) markAsLate();
    else setTimeout(() => requests.all().includes(request) && markAsLate(), LATE_MS);
  });

  document.addEventListener("queue:sent", ({ detail: { request } }) => {
    const { write, sent, key } = request;
    Object.assign(write, { wasSent: true, path: sent.path, fields: fieldsOf(sent.formData) });
    if (device.holds(key)) device.keep(write);
  });

  for (const name of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(name, markAsCutOff);

  document.addEventListener("queue:ended", ({ detail: { request, xhr, isGivenUp } }) => {
    const { write, key, isAbandoned, wasCutOff } = request;
    device.forget(key);
    request.isLate = false;
    if (isGivenUp) listAsDropped(write, write.wasSent ? words.unconfirmed : words.unsaved);
    // Its refusal may be on another tab, or be swept away by the next answer.
    else if (xhr?.status >= 400 && wasCutOff && !isAbandoned) listAsDropped(write, reasonFor(xhr));
    mark();
  });

  report.querySelector("button").addEventListener("click", () => {
    report.hidden = true;
    device.keepDropped([]);
    report.querySelector("ul").replaceChildren();
  });

  function sendAgain(write) {
    const refreshPage = () => document.getElementById("poll") && htmx.trigger("#poll", "refresh");
    const onAnswer = () => setTimeout(refreshPage);
    const options = { key: write.key, write, tries: 1, isLate: true, wasCutOff: true, onAnswer };
    requests.post(write.path, toFormData(write.fields), options);
  }

  addEventListener("DOMContentLoaded", () => {
    for (const [label, reason] of device.dropped()) showDropped(label, reason);
    for (const write of device.keptWrites()) {
      if (Date.now() - write.at < KEPT_MS) {
        sendAgain(write);
      } else {
        device.forget(write.key);
        listAsDropped(write, write.wasSent ? words.unconfirmed : words.unsaved);
      }
    }
  });

  // This comes before the server hears of it, which may be out of reach.
  document.addEventListener("submit", (event) => {
    const question = event.submitter?.dataset.logOut;
    if (!question) return;
    if (requests.isRetrying() || lateWrites().length) {
      if (!confirm(question)) return event.preventDefault();
      requests.giveUp();
    }
    device.clear();
  });
})();
