// Gives each step of a template an entry in the browser's history, so that Back and reload find it.
(() => {
  const address = () => document.getElementById("step-page").dataset.address;
  history.replaceState(null, "", address());

  document.addEventListener("htmx:afterSettle", () => {
    if (address() !== location.pathname + location.search) history.pushState(null, "", address());
  });

  // The server keeps the picks. A jump within the page, as by a skip link, changes no step.
  addEventListener("popstate", () => {
    if (address() !== location.pathname + location.search) location.reload();
  });
})();
