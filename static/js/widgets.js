// The dialog, menus, pickers and a few buttons. Every page also works without them.
(() => {
  const dialog = document.getElementById("dialog");
  const on = (name, selector, handle) =>
    document.addEventListener(name, (event) => {
      const element = event.target.closest?.(selector);
      if (element) handle(element, event);
    });
  const results = (picker) => [...picker.querySelectorAll(".result")];
  const closePicker = (picker) => picker.querySelector(".results").replaceChildren();
  let nearOpener = [];

  // Where the focus can go if an element is hidden or removed: its menu, the next row, or its card.
  function placesNear(element) {
    const row = element.closest(".rows > li");
    const neighbours = [row?.nextElementSibling, row?.previousElementSibling];
    return [
      element.closest(".menu")?.querySelector("summary"),
      ...neighbours.map((each) => each?.querySelector("summary, a[href]")),
      element.parentElement?.closest("[id][tabindex]"),
    ];
  }

  function rescueFocus(places) {
    const isLost = () => document.activeElement.matches("body, dialog:not([open]), dialog:not([open]) *");
    for (const place of places) if (isLost()) place?.focus({ preventScroll: true });
  }

  dialog.addEventListener("close", () => rescueFocus(nearOpener));

  // The element that asked may be gone after the swap, so its surroundings are noted before.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap || detail.target.matches(".results")) return;
    const source = detail.requestConfig.elt;
    const near = placesNear(source);
    if (!dialog.open) nearOpener = [source, ...near];
    const picker = source.closest(".picker");
    const closesDialog = dialog.contains(source) && !dialog.contains(detail.target);
    queueMicrotask(() => {
      if (picker) {
        closePicker(picker);
        if (detail.xhr.status === 200) picker.querySelector("[type=search]").value = "";
        picker.querySelector("[type=search]").focus();
      }
      if (detail.target.id === "dialog-body") return showDialog(source.id);
      if (closesDialog) dialog.close();
      if (!source.isConnected) rescueFocus(near);
    });
  });

  // A reload or a shared link then shows the same list. htmx does this only with its history on.
  on("htmx:afterRequest", "[data-keeps-address]", (form, { detail }) => {
    if (detail.elt === form && detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
  });

  function showDialog(pressed) {
    if (!dialog.open) dialog.showModal();
    const again = `[id="${CSS.escape(pressed)}"]`;
    const wanted = ["[aria-invalid]", "#result", ".blanks [type=text]", again, "[open] #modifier-search", "[autofocus]", "form.stack input[type=text]", "button"];
    wanted.map((selector) => dialog.querySelector(selector)).find(Boolean).focus();
  }

  // Back to another tab of the same page.
  addEventListener("hashchange", () => dialog.close());

  // On a phone, what was pressed may be a long way from its refusal.
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    const refusal = (dialog.open ? dialog : document).querySelector(".refusal:not(.lethal)");
    if (detail.xhr.status === 422 && detail.requestConfig.elt.matches("form:not([data-autosave])")) {
      refusal?.scrollIntoView({ block: "nearest" });
    }
  });

  // A click outside closes a dialog, unless it holds typing that would be lost.
  dialog.addEventListener("mousedown", ({ target }) => {
    const fields = [...dialog.querySelectorAll("input, textarea")];
    const typed = fields.some((field) => field.value !== field.defaultValue);
    if (target === dialog && !typed) dialog.close();
  });

  document.addEventListener("click", ({ target }) => {
    for (const menu of document.querySelectorAll(".menu[open]")) {
      if (!menu.querySelector("summary").contains(target)) menu.open = false;
    }
    for (const picker of document.querySelectorAll(".picker")) {
      if (!picker.contains(target)) closePicker(picker);
    }
  });

  on("keydown", ".menu[open]", (menu, { key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });

  on("keydown", ".picker", (picker, event) => {
    const input = picker.querySelector("[type=search]");
    const stops = [input, ...results(picker)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      closePicker(picker);
      input.focus();
    } else if (step) {
      event.preventDefault();
      if (stops.length === 1) htmx.trigger(input, "browse");
      stops[stops.indexOf(event.target) + step]?.focus();
    }
  });

  on("focusout", ".picker", (picker, { relatedTarget }) => {
    if (relatedTarget && !picker.contains(relatedTarget)) closePicker(picker);
  });

  // Enter takes the first result of what is typed now, not of an earlier search.
  on("submit", ".picker", (picker, event) => {
    event.preventDefault();
    const input = picker.querySelector("[type=search]");
    const takeFirst = () => input.value.trim() && results(picker)[0]?.click();
    const current = picker.querySelector("[data-typed]")?.dataset.typed === input.value.trim();
    if (current) return takeFirst();
    picker.addEventListener("htmx:afterSettle", takeFirst, { once: true });
    htmx.trigger(input, "browse");
  });

  on("keydown", ".stepper input", (input, event) => {
    const buttons = input.closest(".stepper").querySelectorAll("button");
    const button = { ArrowDown: buttons[0], ArrowUp: buttons[1] }[event.key];
    if (!button) return;
    event.preventDefault();
    htmx.trigger(input, "change");
    button.click();
  });

  on("focusin", "input[data-figure]", (input) => input.select());

  on("click", "[data-add-to]", (button) => {
    const total = button.form.elements[`${button.dataset.addTo}-TOTAL_FORMS`];
    const template = button.parentElement.querySelector("template");
    const form = template.innerHTML.replaceAll("__prefix__", total.value++);
    template.insertAdjacentHTML("beforebegin", form);
    template.previousElementSibling.querySelector("input, select").focus();
  });

  on("click", "[data-fills]", (button) => {
    const field = document.getElementById(button.dataset.fills);
    field.value = button.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // Hundreds of empty fields would make an address too long for the server.
  on("htmx:configRequest", "[data-omits-empty]", (form, { detail }) => {
    if (detail.verb !== "get") return;
    for (const [name, value] of [...detail.formData]) if (!value) detail.formData.delete(name);
  });

  // Enter in a search that runs as it is typed must not save the form around it.
  on("keydown", "form[method=post] [hx-get] [type=search]", (input, event) => {
    if (event.key === "Enter") event.preventDefault();
  });

  on("click", "[data-copy]", async (button) => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // The clipboard API is missing on plain HTTP, which is how phones reach a table's server.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    button.textContent = button.dataset.done;
  });

  // Said before the wait for an upload that the server would refuse.
  on("change", "input[type=file]", (input) => {
    const limits = document.getElementById("upload-limits");
    const megabytes = [...input.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
    const fits = input.files.length <= limits.dataset.files && megabytes <= limits.dataset.megabytes;
    input.setCustomValidity(fits ? "" : limits.textContent.trim());
    input.reportValidity();
  });

  on("submit", "form[data-busy]", (form) => form.classList.add("htmx-request"));

  // A long import tells how far along it is, for as long as its form waits.
  on("submit", "form:has(progress[data-from])", async (form) => {
    const bar = form.querySelector("progress");
    const pause = () => new Promise((resume) => setTimeout(resume, 400));
    bar.removeAttribute("value");
    for (await pause(); form.isConnected && form.matches(".htmx-request"); await pause()) {
      bar.hidden = false;
      const { done } = await fetch(bar.dataset.from).then((reply) => reply.json(), () => ({}));
      if (done) bar.value = done;
    }
    bar.hidden = true;
  });

  // Back brings a page up as it was left, still waiting.
  window.addEventListener("pageshow", () => {
    document.querySelector("form[data-busy]")?.classList.remove("htmx-request");
  });

  on("click", "[data-print]", () => window.print());

  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=31536000;samesite=lax`;
})();
