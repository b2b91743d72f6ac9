// Opens the last play view when the server is out of reach. offline.js keeps the copy and its
// files, and device.js clears them.
const COPY = "/last-play-view";
const PATIENCE_MS = 8000;
// A proxy's word that the server is down.
const NO_SERVER = [502, 504];

const kept = (request) => caches.match(request, { cacheName: "play-view", ignoreVary: true });

async function openPage(request) {
  const copy = await kept(COPY);
  if (!copy) return fetch(request);
  const address = copy.headers.get("Content-Location");
  const url = request.url.split(/[?#]/)[0];
  const fallBack = () => (url === address ? copy : Response.redirect(address));
  const answer = fetch(request).then((reply) => (NO_SERVER.includes(reply.status) ? fallBack() : reply), fallBack);
  // A network that has gone may give no error. Other pages, such as a download, may just be slow.
  if (url !== address && url !== `${location.origin}/`) return answer;
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(fallBack)]);
}

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(openPage(request));
  } else if (request.destination === "image" || new URL(request.url).pathname.startsWith("/static/")) {
    // Their addresses change when they do.
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  }
});
