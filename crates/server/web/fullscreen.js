/* exported offerFullscreen */
/* global element */

/**
 * Full screen is a layout of the whole page, so that it has the buttons too. An iPhone lets no page
 * fill its screen, and there the same layout fills the browser's window.
 * @param {AbortSignal} signal
 */
function offerFullscreen(signal) {
  const { body, documentElement } = document;
  const button = element("fullscreen", HTMLButtonElement);
  const isFull = () => "full" in body.dataset;

  /** @param {boolean} full */
  function show(full) {
    const needsButtons = body.classList.contains("steers") && matchMedia("(pointer: coarse)").matches;
    if (full) body.dataset.full = needsButtons ? "with-buttons" : "bare";
    else delete body.dataset.full;
    button.title = full ? "Leave full screen" : "Full screen";
    button.firstElementChild?.replaceChildren(button.title);
  }

  function toggle() {
    show(!isFull());
    // If the browser refuses, the layout alone has to do.
    if (isFull() && document.fullscreenEnabled) documentElement.requestFullscreen().catch(() => {});
    if (!isFull() && document.fullscreenElement) document.exitFullscreen();
  }

  button.hidden = false;
  button.addEventListener("click", toggle);
  document.addEventListener("fullscreenchange", () => show(document.fullscreenElement !== null), { signal });
  show(isFull());
}
