// What this device keeps for its user: the writes that wait or failed, and a copy of the last play view.
// Logging out clears it all, and so does a page that is served to someone else. A login that has
// only ended loses the copy, and its writes wait for the same user to log in again.
const device = (() => {
  const PREFIX = "waiting:";
  // service-worker.js reads it.
  const CACHE = "play-view";
  const { user } = document.body.dataset;
  const OURS = `${PREFIX}${user}:`;
  const DROPPED = `dropped:${user}`;

  const isOurs = () => Boolean(user) && localStorage.getItem("user") === user;
  const namesFrom = (start) => Object.keys(localStorage).filter((name) => name.startsWith(start));
  const everyName = () => [...namesFrom(PREFIX), ...namesFrom("dropped:")];

  function forgetUser() {
    localStorage.removeItem("user");
    // Plain HTTP has no caches.
    window.caches?.delete(CACHE);
  }

  function store(name, value) {
    try {
      if (isOurs()) localStorage.setItem(name, JSON.stringify(value));
    } catch {
      // Storage is full. The page still has it, for as long as it is open.
    }
  }

  function clear() {
    for (const name of everyName()) localStorage.removeItem(name);
    forgetUser();
  }

  if (!isOurs()) forgetUser();
  if (user) {
    const others = everyName().filter((name) => !name.startsWith(OURS) && name !== DROPPED);
    for (const name of others) localStorage.removeItem(name);
    localStorage.setItem("user", user);
  }

  // A page of one user's doesn't stay open for the next, in another tab or behind the Back button.
  addEventListener("storage", ({ key, newValue }) => {
    if (key === "user" && user && newValue && newValue !== user) location.reload();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && user && !isOurs() && location.reload());

  return {
    clear,
    openCache: async () => (isOurs() ? window.caches?.open(CACHE) : undefined),

    // Each write has an item of its own, so that two tabs never save over each other.
    keep: (write) => store(OURS + write.key, write),
    holds: (key) => localStorage.getItem(OURS + key) !== null,
    forget: (key) => localStorage.removeItem(OURS + key),
    keptWrites: () => namesFrom(OURS).map((name) => JSON.parse(localStorage.getItem(name))).sort((a, b) => a.at - b.at),

    // The writes that failed, each as its label and the reason.
    dropped: () => JSON.parse(localStorage.getItem(DROPPED)) ?? [],
    keepDropped: (lines) => store(DROPPED, lines),
  };
})();
