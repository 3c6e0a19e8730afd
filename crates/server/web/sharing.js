/* exported offerClipLengths, offerClipToNotebook, offerLinks */
/* global element */

function offerLinks() {
  const share = document.getElementById("share");
  if (!share) return;
  // Only the browser knows the prefix that a proxy has put before the path.
  const [guess, here] = [share.dataset.guessedAddress, new URL(".", location.href).href];
  if (guess && guess !== here) {
    for (const field of share.querySelectorAll("input")) field.value = field.value.replace(guess, () => here);
    // The codes were drawn for the wrong address.
    for (const code of share.querySelectorAll("details")) code.remove();
    element("no-codes", HTMLElement).hidden = false;
    const isLoopback = /^(127(\.\d+){3}|\[::1\]|(.*\.)?localhost)$/.test(location.hostname);
    if (!isLoopback) document.getElementById("only-here")?.remove();
  }
  for (const button of document.querySelectorAll("button")) {
    if (!button.dataset.copy) continue;
    const field = element(button.dataset.copy, HTMLInputElement);
    button.hidden = false;
    button.addEventListener("click", () => {
      field.select();
      // `navigator.clipboard` is missing over plain HTTP, which is how a class reaches the server.
      if (!document.execCommand("copy")) return;
      field.blur();
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = "Copy"), 1500);
    });
  }
}

/** The list of lengths keeps the keys of somebody who has tabbed to it, but not after a click. */
function offerClipLengths() {
  const list = element("clip-length", HTMLSelectElement);
  let wasClicked = false;
  list.addEventListener("pointerdown", () => (wasClicked = true));
  list.addEventListener("blur", () => (wasClicked = false));
  list.addEventListener("change", () => {
    if (wasClicked) list.blur();
  });
  list.addEventListener("keydown", (event) => {
    if (!wasClicked) event.stopPropagation();
  });
}

/** A notebook has its button below this page, where it lacks the token that a clip may need. */
function offerClipToNotebook() {
  addEventListener("message", async ({ source, data }) => {
    if (source !== parent || data?.gifcast !== "save a clip") return;
    const reply = await fetch(`clip.gif${location.search}`).catch(() => undefined);
    const clip = reply?.ok ? await reply.blob().catch(() => undefined) : undefined;
    if (clip) {
      const href = URL.createObjectURL(clip);
      const name = document.getElementById("picture")?.ariaLabel?.replace(/, live$/, "") || "clip";
      Object.assign(document.createElement("a"), { href, download: `${name}.gif` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
    parent.postMessage({ gifcastHasSaved: Boolean(clip) }, "*");
  });
}
