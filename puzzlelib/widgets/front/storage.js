// In Chromium, a page on disk that touches its storage before its first frame may find it empty for
// the whole visit. But a hidden page draws no frame, and a printer does not wait for one.
globalThis.storageReady ??= new Promise((ready) => {
  addEventListener("beforeprint", ready);
  addEventListener("load", () => {
    requestAnimationFrame(() => setTimeout(ready));
    setTimeout(ready, 500);
  });
});

// A browser may refuse a page any storage, and the page must still work.
function ifAllowed(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
