// Shows what the hall pushes, opens a game from its notification, and stands in for a page that
// cannot be fetched. It stores no game or player data.

const worker = /** @type {ServiceWorkerGlobalScope & {offlineFiles: string[], icon: string}} */ (
  /** @type {unknown} */ (self)
);
const NOTICE = "/offline";
// Each file's address holds the release's version.
const CACHE = `offline ${worker.offlineFiles[0]}`;

async function storeNotice() {
  const cache = await caches.open(CACHE);
  await cache.addAll([NOTICE, ...worker.offlineFiles]);
  await worker.skipWaiting();
}

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  // A page's request then sets out while this worker is still waking.
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {FetchEvent} event @param {Request | string} fallback */
async function fetchOr({ request, preloadResponse }, fallback) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    return (await caches.match(fallback, { ignoreVary: true })) ?? Response.error();
  }
}

/**
 * Safari ends a subscription whose push shows nothing, so each one is shown.
 * @param {{title: string, body: string, lang: string, tag: string, url: string, waiting: number}} notice
 */
async function show({ title, body, lang, tag, url, waiting }) {
  const earlier = await worker.registration.getNotifications({ tag });
  // News sounds again in the place of the old. A repeat takes that place in silence.
  const renotify = !earlier.some((shown) => shown.title === title && shown.body === body);
  // Safari would show both.
  if (!("renotify" in Notification.prototype)) for (const shown of earlier) shown.close();
  const options = { body, lang, tag, renotify, icon: worker.icon, data: url };
  await worker.registration.showNotification(title, options);
  await worker.navigator.setAppBadge?.(waiting).catch(() => {});
}

/** @param {string} path */
async function open(path) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("install", (event) => event.waitUntil(storeNotice()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") {
    event.respondWith(fetchOr(event, NOTICE));
  } else if (worker.offlineFiles.includes(pathname)) {
    event.respondWith(fetchOr(event, request));
  }
});

worker.addEventListener("push", (event) => {
  if (event.data) event.waitUntil(show(event.data.json()));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
