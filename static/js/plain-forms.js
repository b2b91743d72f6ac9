// A form that loads a new page goes through the queue too, so that it is sent until it is answered.
// The server then gives its redirect as a 204: see ui/repeats.py.
(() => {
  // These wait for a file, or carry a password that the browser should see being sent.
  const LEFT_TO_THE_BROWSER = "[data-busy], [enctype], [target], :has([type=password])";
  // A form keeps its key while its values are the same: the next page may be slow to come.
  const keys = {};

  function goTo(url) {
    const isThisPage = url.pathname === location.pathname && url.search === location.search;
    if (!(isThisPage && url.hash)) return location.assign(url);
    // The browser would only scroll.
    history.replaceState(null, "", url);
    location.reload();
  }

  // An answer that is a page, such as a refusal, is asked for again with the same key, to show it.
  function submitByBrowser(action, formData) {
    const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
    for (const [name, value] of formData) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    HTMLFormElement.prototype.submit.call(document.body.appendChild(form));
  }

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const attribute = (name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
    const countsOnce = attribute("method") === "post" && form.elements.request_key && document.body.dataset.user;
    if (event.defaultPrevented || !countsOnce || form.matches(LEFT_TO_THE_BROWSER)) return;
    event.preventDefault();
    const control = submitter ?? form;
    if (requests.holds(control)) return;
    const action = new URL(attribute("action") ?? "", location.href);
    const formData = new FormData(form);
    if (submitter?.name) formData.append(submitter.name, submitter.value);

    function onAnswer(xhr) {
      if (xhr.status !== 204) return submitByBrowser(action, formData);
      const next = new URL(xhr.getResponseHeader("Location"), action);
      if (!next.hash && action.hash) next.hash = action.hash;
      goTo(next);
    }

    const key = (keys[JSON.stringify([action, ...formData])] ??= requests.newKey());
    const headers = { "HX-Request": "false", "Plain-Form": "true" };
    requests.post(action.pathname + action.search, formData, { key, control, headers, onAnswer });
  });
})();
