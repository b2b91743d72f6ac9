// The rows of a list with `data-rows` hold plain links, buttons and fields, which keeps a big sheet
// small. Each is handed to htmx when it is used, before any other listener has the event.
(() => {
  const isListField = (element) => element.form?.matches("[data-rows]");

  function handOver(control, attribute, url) {
    if (control.hasAttribute(attribute)) return;
    control.setAttribute(attribute, url);
    htmx.process(control);
  }

  addEventListener("click", ({ target }) => {
    const control = target.closest("[data-rows] :is(a[href], button[formaction])");
    if (control?.href) handOver(control, "hx-get", control.getAttribute("href"));
    else if (control) handOver(control, "hx-post", control.getAttribute("formaction"));
  }, true);

  // A field is named for its route, which goes on from its form's.
  addEventListener("change", ({ target }) => {
    if (!isListField(target)) return;
    handOver(target, "hx-post", target.form.getAttribute("action") + target.name.split("?")[0]);
  }, true);

  // An item's controls are fetched when it is opened, and drawn in each reply while it stays open.
  addEventListener("toggle", ({ target }) => {
    if (target.open) target.querySelector(".opener")?.click();
  }, true);

  function amendRequest({ detail }) {
    const opened = [...document.querySelectorAll(".item > details[open]")];
    detail.headers["Open-Rows"] = opened.map(({ id }) => id.replace("open-", "")).join(" ");
    if (!isListField(detail.elt)) return;
    // Its neighbours may be half typed.
    for (const { name } of detail.elt.form.querySelectorAll("[name*='?was=']")) detail.formData.delete(name);
    detail.formData.set("value", detail.elt.value);
  }
  for (const name of ["htmx:configRequest", "queue:read"]) addEventListener(name, amendRequest, true);
})();
