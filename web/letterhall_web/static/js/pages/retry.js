// On the offline notice or an outage's error page, goes on to the real page once it can be had.

const RETRY_MS = 3000;

async function retry() {
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (response && response.status < 500) location.reload();
}

// The offline notice is one stored page for all, so the server could not set its theme.
const theme = document.cookie.match(/\btheme=(light|dark)/)?.[1];
if (theme) document.documentElement.dataset.theme = theme;

if (location.pathname !== "/offline") {
  setInterval(retry, RETRY_MS);
  window.addEventListener("online", retry);
}
