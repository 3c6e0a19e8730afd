// The server puts the other scripts before this one, all in one element inside the page.
/* global element, setText, Channel, HeldKeys, Picture, Pointer, ScreenState, WholeKeyboard */
/* global listenToGestures, listenToKeyboard, listenToPad */
/* global offerClipLengths, offerClipToNotebook, offerFullscreen, offerLinks */

const stage = element("stage", HTMLElement);
const picture = new Picture(element("picture", HTMLCanvasElement), stage);
const state = new ScreenState();
const isRoom = "isRoom" in document.body.dataset;
const isWindow = () => "isWindow" in document.body.dataset;
const isInNotebook = new URLSearchParams(location.search).get("embed") === "notebook";
let listening = new AbortController();
let isRenewing = false;

/** @type {Subscriber} */
const ownScreen = {
  name: document.body.dataset.screen ?? "",
  token: new URLSearchParams(location.search).get("token"),
  take(record) {
    if (!state.take(record)) return draw(record);
    if (record.kind === "status" && state.status) showStatus(state.status);
    if (record.kind === "pulse" && state.status?.page_id !== document.body.dataset.pageId) renewPage();
    if (state.end === "missing" && isRoom) channel.stop();
    showState();
  },
  lose() {
    state.lose();
    showState();
  },
};
const channel = new Channel(new URL(document.body.dataset.channel ?? "", location.href).href, [ownScreen]);

/** @param {ServerRecord} record An image. */
async function draw(record) {
  const { canvas } = picture;
  const shape = () => `${canvas.hidden} ${canvas.width} ${canvas.height}`;
  const before = shape();
  await picture.draw(record);
  if (shape() !== before) showState();
}

/** @param {Status} status */
function showStatus(status) {
  picture.setPhotograph(status.is_photograph);
  picture.canvas.style.cursor = document.body.classList.contains("steers") ? status.cursor : "";
  if (isWindow()) showTitle(status.title);
  const caption = element("caption", HTMLElement);
  setText(caption, status.caption);
  caption.hidden = status.caption === "";
  showGuide(status);
}

/** @param {string} title */
function showTitle(title) {
  document.title = title;
  const heading = document.querySelector("h1");
  setText(heading, title);
  heading?.setAttribute("title", title);
  picture.canvas.ariaLabel = `${title}, live`;
}

function showState() {
  const canSteer = document.body.classList.contains("steers");
  const { mood, word, text } = state.verdict({ canSteer, isRoom, isWindow: isWindow() });
  const viewers = state.isConnected && !state.end ? ` · ${Math.max(state.status?.viewers ?? 0, 1)} watching` : "";
  document.body.dataset.mood = mood;
  setText(element("viewers", HTMLElement), word + viewers);

  const banner = element("state", HTMLElement);
  // In a notebook a picture rests from one cell to the next, which is no news.
  banner.hidden = isInNotebook && word === "Quiet";
  setText(banner.querySelector("p"), text);
  banner.querySelector("a")?.toggleAttribute("hidden", word !== "Closed");
  document.body.classList.toggle("can-restart", state.status?.restarts_on_enter === true);

  // The page around a frame, such as a notebook, can fit it to the picture or show a still instead.
  const { width, height, hidden } = picture.canvas;
  // A window must keep its own size beside its button.
  const heightOfButtons = isWindow() ? (document.getElementById("pad")?.offsetHeight ?? 0) : 0;
  const size = hidden ? null : [width, height + heightOfButtons];
  // By this it can tell its own screen from a later one at the same address.
  const [serverId] = (document.body.dataset.pageId ?? "").split(" ");
  if (window !== parent) parent.postMessage({ gifcast: word, size, canSteer, serverId }, "*");
}

/**
 * Lets the buttons and the seat's note say what the game says.
 * @param {Status} status
 */
function showGuide({ labels, for_seats: forSeats }) {
  for (const label of document.querySelectorAll("[data-label-of]")) {
    if (!(label instanceof HTMLElement)) continue;
    label.dataset.usual ??= label.textContent;
    setText(label, labels[label.dataset.labelOf ?? ""] ?? label.dataset.usual);
  }
  forSeats.forEach((text, seat) => setText(document.querySelector(`[data-guide-for="${seat + 1}"]`), text));
}

/**
 * After a restart the game, its controls and the token's rights may all be different. A reload
 * would end full screen, so only the parts that can change are replaced.
 */
async function renewPage() {
  if (isRenewing) return;
  isRenewing = true;
  const request = fetch(location.href, { headers: { accept: "text/html" }, signal: AbortSignal.timeout(10000) });
  const html = await request.then((reply) => reply.text()).catch(() => "");
  isRenewing = false;
  const page = new DOMParser().parseFromString(html, "text/html");
  const { pageId, version } = page.body.dataset;
  // The next pulse tries again.
  if (!pageId) return;
  if (version !== document.body.dataset.version) return location.reload();

  document.title = page.title;
  document.body.dataset.pageId = pageId;
  document.body.classList.toggle("steers", page.body.classList.contains("steers"));
  document.body.toggleAttribute("data-is-window", "isWindow" in page.body.dataset);
  picture.canvas.ariaLabel = page.getElementById("picture")?.ariaLabel ?? null;
  for (const part of page.querySelectorAll("[data-renewed]")) document.getElementById(part.id)?.replaceWith(part);
  startControls();
}

function startControls() {
  listening.abort();
  listening = new AbortController();
  const { signal } = listening;
  const pad = document.getElementById("pad");
  picture.setWindow(isWindow());
  if (pad instanceof HTMLFormElement) {
    const keys = new HeldKeys((words) => channel.sendKeys(ownScreen, words), pad, signal);
    if ("keyboard" in pad.dataset) new WholeKeyboard(keys, stage, signal, isWindow());
    else listenToKeyboard(keys, signal);
    listenToPad(keys);
    if ("pointer" in pad.dataset) new Pointer(keys.send, picture.canvas, () => state.status?.frame_size, signal);
    else listenToGestures(keys, stage, signal);
  }
  offerLinks();
  offerClipLengths();
  offerFullscreen(signal);
  if (state.status) showStatus(state.status);
  showState();
}

// What the mouse has clicked gives the focus back, so that Space and Enter go to the game.
addEventListener("click", (event) => {
  if (event.detail > 0 && event.target instanceof HTMLElement && event.target.matches("a, button, summary")) {
    event.target.blur();
  }
});

if (isInNotebook) offerClipToNotebook();
startControls();
