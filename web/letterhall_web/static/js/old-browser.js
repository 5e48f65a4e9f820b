// Shows a notice in a browser older than those in oldest_browsers.json. It is a classic script in
// old syntax, so that any browser can run it.

// biome-ignore lint/complexity/useArrowFunction: old syntax
(function () {
  var isNewEnough =
    "toSorted" in Array.prototype &&
    "showModal" in document.createElement("dialog") &&
    CSS.supports("container-type", "size") &&
    CSS.supports("selector(:has(a))");
  var notice = document.getElementById("old-browser");
  if (notice && !isNewEnough) notice.removeAttribute("hidden");
})();
