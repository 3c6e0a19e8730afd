// The server puts picture.js and keys.js before this file, in one script inside the page.
/* global Keys, Picture */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

const stage = element("stage", HTMLElement);
const picture = new Picture(element("picture", HTMLImageElement), stage);
const pad = document.getElementById("pad");
const keys = pad instanceof HTMLFormElement ? new Keys(pad, stage) : undefined;

/** The server that the picture comes from, or nothing while there is none. */
let serverId = document.body.dataset.serverId;

/**
 * Why the picture is not live, or "".
 * @param {Status | undefined} status
 * @param {boolean} hasClosed
 */
function trouble(status, hasClosed) {
  if (hasClosed) return "This room has closed.";
  if (!status || status.stale) return "The server is away. The picture comes back with it.";
  return picture.isTurnedAway ? "The server is full. The picture comes when a place is free." : "";
}

/** A picture tells nobody that its stream has ended, so the status is asked for every second. */
async function watchServer() {
  if (!document.hidden) {
    const reply = await fetch("status.json", { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
    /** @type {Status | undefined} */
    const status = reply?.ok ? await reply.json().catch(() => undefined) : undefined;
    // After a restart the game, its controls and the token may all be different.
    if (status && status.run_id !== document.body.dataset.runId) return location.reload();

    if (status) {
      // An edge may have been replaced by another between two of these requests.
      if (status.server_id !== serverId) picture.reconnect();
      picture.check(status);
      keys?.sender.connect();
    }
    serverId = status?.server_id;
    const notice = element("offline", HTMLElement);
    notice.textContent = trouble(status, reply?.status === 404);
    notice.hidden = !notice.textContent;
    document.body.classList.toggle("offline", !notice.hidden);
    element("viewers", HTMLElement).textContent = status ? `${Math.max(status.viewers, 1)} watching` : "offline";
  }
  setTimeout(watchServer, 1000);
}

function offerLinks() {
  // Only the browser knows the prefix that a proxy has put before the path.
  const share = element("share", HTMLElement);
  const [guess, here] = [share.dataset.guessedAddress, new URL(".", location.href).href];
  if (guess && guess !== here) {
    for (const field of share.querySelectorAll("input")) field.value = field.value.replace(guess, () => here);
    // The codes were drawn for the wrong address.
    for (const code of share.querySelectorAll("details")) code.remove();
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

function offerFullscreen() {
  const button = element("fullscreen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => stage.requestFullscreen());
}

// What the mouse has clicked gives the focus back, so that Space and Enter go to the game.
addEventListener("click", (event) => {
  if (event.detail > 0 && event.target instanceof HTMLElement && event.target.matches("a, button, summary")) {
    event.target.blur();
  }
});

offerLinks();
offerFullscreen();
watchServer();
