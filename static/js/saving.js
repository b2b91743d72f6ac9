// Saving as you go: typing is never overwritten, and a change that fails is never silent.
(() => {
  const status = document.getElementById("saving");
  const failure = document.getElementById("failure");
  const dialog = document.getElementById("dialog");
  const REDRAWS = "[hx-trigger^=input]";
  const unsaved = new Set();
  const failedWrites = new Set();
  // The fields of other forms, from when they are changed until their own form has sent them.
  const edited = new WeakSet();
  const sent = new WeakMap();
  const typedSinceSent = new WeakSet();
  const refusedAt = new WeakMap();
  const choicesWhenAsked = new WeakMap();
  let choices = 0;
  let writing = false;
  let asker;
  let wasRefused;
  // Whether a morph passed over a field, which may then not show what the server has.
  let behind = false;
  let pauseTimer;
  let whenIdle = null;
  let statusTimer;

  const isWrite = (event) => event.detail.requestConfig.verb !== "get";
  const isBusy = () => writing || requests.anyWaiting() || requests.isRetrying();
  const shown = (node) => node.value ?? node.textContent;
  const pending = () => [...unsaved].filter((field) => field.isConnected);
  const resave = () => pending().forEach((field) => htmx.trigger(field, "change"));
  const formOf = (element) => element.form ?? element.closest("form");
  // A field in a list's form is sent alone: see rows.js.
  const fieldsSentBy = (element) =>
    formOf(element)?.matches("[data-rows]") ? [element] : (formOf(element)?.elements ?? []);
  const autosaves = (field) => field.form?.matches("[data-autosave]");

  const callbacks = Idiomorph.defaults.callbacks;
  callbacks.beforeNodeMorphed = (node, next) => {
    // The server leaves out what an edit didn't change.
    if (next.hasAttribute?.("data-unchanged")) return false;
    // This does the work of ignoreActiveValue, and also for a field that was left before its turn.
    // Morphing a menu would close it.
    const openMenu = node.matches?.("select") && node === document.activeElement && asker?.id === "poll";
    if (openMenu || unsaved.has(node)) {
      behind = true;
      return false;
    }
    if (edited.has(node) && node.name === next.name) {
      if (node.form !== formOf(asker)) return false;
      if (wasRefused && node.type === "text") next.defaultValue = node.value;
    }
    // What is being typed must keep saying which text it began from, or a conflict would go unseen.
    if (node.name === "seen" && asker !== node.form && pending().some((f) => f.form === node.form)) return false;
    if (node.hasAttribute?.("data-keep")) return false;
    if (node.hasAttribute?.("data-figure") && shown(node) !== shown(next)) flash(node);
    return true;
  };
  // Clicking away sends a field and the click together: the second reply must leave the refusal.
  callbacks.afterNodeAdded = (node) => node.matches?.(".refusal") && refusedAt.set(node, Date.now());
  callbacks.beforeNodeRemoved = (node) => {
    const fresh = Date.now() - refusedAt.get(node) < 1500 && !node.parentElement.contains(asker);
    if (fresh) setTimeout(() => node.parentElement?.contains(asker) || node.remove(), 6000);
    return !fresh;
  };
  callbacks.beforeAttributeUpdated = (name, node, how) =>
    !(name === "open" && node.tagName === "DETAILS" && how === "remove");

  function flash(figure) {
    figure.animate([{ backgroundColor: "var(--flash)", offset: 0 }], { duration: 900, easing: "ease-in" });
  }

  function say(words) {
    clearTimeout(statusTimer);
    status.textContent = words;
    if (words === status.dataset.saved) statusTimer = setTimeout(() => say(""), 1500);
  }

  function showFailure(event) {
    const { xhr, requestConfig } = event.detail;
    if (requests.all()[0]?.isAbandoned) return;
    // A failed search must not hide what became of a change.
    if (!isWrite(event) && !failure.hidden) return;
    const causes = { 0: "connection", 401: "login", 403: "login", 404: "gone", 502: "connection", 503: "busy", 504: "connection" };
    const facts = [causes[xhr.status] ?? "server"];
    const worksOffline = !dialog.open && document.querySelector("[data-works-offline]");
    if (worksOffline && facts.includes("connection")) {
      facts.splice(0, 1, "offline", ...(isWrite(event) ? ["stoppable"] : []));
    } else if (isWrite(event) && requests.willRetry(xhr)) {
      facts.push("unconfirmed", "retrying", "stoppable");
    } else if (isWrite(event)) {
      // A server that fails may have saved the change first.
      facts.push(xhr.status >= 400 && xhr.status < 500 ? "unsaved" : "unconfirmed");
      failedWrites.add(requestConfig.path);
    }
    if (!facts.includes("retrying") && !facts.includes("offline")) facts.push("over", ...(pending().length ? ["typed"] : []));
    for (const part of failure.querySelectorAll("[data-for]")) {
      part.hidden = !facts.includes(part.dataset.for);
    }
    pending().forEach((field) => field.classList.add("unsaved"));
    // An open dialog covers everything outside it.
    (dialog.open ? dialog : document.body).append(failure);
    failure.hidden = false;
    whenIdle = null;
  }

  dialog.addEventListener("close", () => document.body.append(failure));

  failure.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    failure.hidden = true;
    failedWrites.clear();
    if (target.matches("[data-give-up]")) requests.giveUp();
    if (target.matches("[data-resave]")) resave();
  });

  document.addEventListener("input", ({ target }) => {
    if (target.closest(REDRAWS)) choices++;
    if (!autosaves(target)) {
      for (const field of target.type === "radio" ? document.getElementsByName(target.name) : [target]) edited.add(field);
      return;
    }
    unsaved.add(target);
    typedSinceSent.add(target);
    clearTimeout(pauseTimer);
    if (target.tagName === "TEXTAREA") pauseTimer = setTimeout(() => htmx.trigger(target, "change"), 2000);
  });

  // Enter, a pause and leaving the field all ask to save. A second request would wipe a refusal.
  document.addEventListener("change", (event) => {
    const field = event.target;
    const isRetry = !event.isTrusted && unsaved.has(field) && !isBusy();
    if (autosaves(field) && !typedSinceSent.delete(field) && !isRetry) event.stopPropagation();
  }, true);

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-autosave]")) return;
    event.preventDefault();
    for (const field of event.target.elements) if (unsaved.has(field)) htmx.trigger(field, "change");
  });

  // Typing that ends where it began fires no change, and would stay unsaved for ever.
  document.addEventListener("focusout", ({ target }) => {
    if (target.value === target.defaultValue && !isBusy()) unsaved.delete(target);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "poll" || detail.elt.matches(REDRAWS)) choicesWhenAsked.set(detail.elt, choices);
    const inAField = document.activeElement.matches("input, select, textarea");
    if (detail.elt.id === "poll" && behind && !inAField) detail.path = detail.path.split("?")[0];
    // A refusal that outstayed its reply is in no revision.
    const sheet = document.querySelector("#sheet[data-revision]");
    if (sheet && !behind && !sheet.querySelector(".refusal")) detail.headers["Shown-Revision"] = sheet.dataset.revision;
    if (detail.verb === "get") return;
    // Logging in again in another tab replaces the token that this page was served with.
    const token = document.cookie.match(/\bcsrftoken=(\w+)/);
    if (token) detail.formData.set("csrfmiddlewaretoken", token[1]);
    // A retry carries what the first try did, and not what was typed since.
    if (!requests.isRetrying()) for (const field of fieldsSentBy(detail.elt)) sent.set(field, field.value);
    writing = true;
    say(status.dataset.saving);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // A reply from before the last choice would undo it, and a newer one is on its way.
    if (choicesWhenAsked.get(detail.requestConfig.elt) < choices) detail.shouldSwap = false;
    if (!detail.shouldSwap) return;
    asker = detail.requestConfig.elt;
    if (detail.target.querySelector("#poll")) behind = false;
    wasRefused = detail.xhr.status !== 200;
    for (const field of fieldsSentBy(asker)) {
      if (sent.get(field) !== field.value) continue;
      if (!wasRefused) edited.delete(field);
      if (!wasRefused || field.tagName !== "TEXTAREA") unsaved.delete(field);
    }
  });

  document.addEventListener("htmx:afterRequest", (event) => {
    if (isWrite(event)) writing = false;
    // With the server back, the warning stays only for what has not been sent again.
    if (event.detail.successful && (isWrite(event) || !requests.isRetrying())) {
      if (isWrite(event)) failedWrites.delete(event.detail.requestConfig.path);
      if (!failedWrites.size) failure.hidden = true;
    }
    if (isWrite(event)) say(event.detail.xhr.status === 200 ? status.dataset.saved : "");
    setTimeout(() => {
      // A change that was answered in the dialog has left the sheet behind it out of date.
      const poll = isWrite(event) && dialog.open && document.getElementById("poll");
      if (poll) htmx.trigger(poll, "refresh");
      if (isBusy() || !whenIdle) return;
      whenIdle();
      whenIdle = null;
    });
  });

  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(name, showFailure);
  }

  // A link or button that leaves the page waits for the saves that are on their way.
  document.addEventListener("click", (event) => {
    const exit = event.target.closest("a[href]:not([href^='#'], [target], [download]), button[form=language]");
    if (!exit || event.defaultPrevented || event.ctrlKey || event.metaKey || !isBusy()) return;
    event.preventDefault();
    whenIdle = () => (exit.form ? exit.click() : location.assign(exit.href));
  });

  // A phone may never come back to a page that it has put away, and an iPhone gives no warning.
  // What joins the queue now is kept on the device, and the next page sends it if this one can't.
  function saveTyping() {
    for (const field of pending()) if (failure.hidden || typedSinceSent.has(field)) htmx.trigger(field, "change");
  }
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
  addEventListener("pagehide", saveTyping);

  // Only typing that was refused can be lost. A browser that is able to asks first.
  // eslint-disable-next-line no-restricted-syntax
  addEventListener("beforeunload", (event) => {
    const isRefused = (field) => !typedSinceSent.has(field) && !requests.holds(field);
    if (pending().some(isRefused)) event.preventDefault();
  });
})();
