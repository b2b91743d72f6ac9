// What this device keeps for its user: the writes that wait, and a copy of the last play view.
// Any page that is served to someone else, or to nobody, clears it all.
const device = (() => {
  const PREFIX = "waiting:";
  // service-worker.js reads it.
  const CACHE = "play-view";
  const { user } = document.body.dataset;

  const isOurs = () => Boolean(user) && localStorage.getItem("user") === user;
  const writeNames = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX));

  function clear() {
    for (const name of ["user", ...writeNames()]) localStorage.removeItem(name);
    // Plain HTTP has no caches.
    window.caches?.delete(CACHE);
  }

  if (!isOurs()) clear();
  if (user) localStorage.setItem("user", user);

  // A page of one user's doesn't stay open for the next, in another tab or behind the Back button.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === "user" && user && newValue && newValue !== user) location.reload();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && user && !isOurs() && location.reload());

  return {
    clear,
    openCache: async () => (isOurs() ? window.caches?.open(CACHE) : undefined),

    // Each write has an item of its own, so that two tabs never save over each other.
    keep(write) {
      try {
        if (isOurs()) localStorage.setItem(PREFIX + write.key, JSON.stringify(write));
      } catch {
        // Storage is full. The write still waits for as long as its page is open.
      }
    },
    holds: (key) => localStorage.getItem(PREFIX + key) !== null,
    forget: (key) => localStorage.removeItem(PREFIX + key),
    keptWrites: () => writeNames().map((name) => JSON.parse(localStorage.getItem(name))).sort((a, b) => a.at - b.at),
  };
})();
