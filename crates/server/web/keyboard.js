/* exported listenToKeyboard */

/** @type {Record<string, string>} */
const GAME_KEYS = {
  arrowup: "up", arrowleft: "left", arrowdown: "down", arrowright: "right",
  w: "up", a: "left", s: "down", d: "right", " ": "space", enter: "enter",
};

/**
 * Turns the keyboard into key words.
 * @param {HeldKeys} keys
 * @param {AbortSignal} signal
 */
function listenToKeyboard(keys, signal) {
  addEventListener("keydown", (event) => {
    const key = gameKeyOf(event);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    const isOnControl = event.target instanceof Element && event.target.matches("a, button, summary");
    if (isOnControl && (key === "space" || key === "enter")) return;
    event.preventDefault();
    const isSecondPlayers = "sharesKeyboard" in keys.pad.dataset && event.key.startsWith("Arrow");
    if (!event.repeat) keys.press(event.code, isSecondPlayers ? `2:${key}` : key);
  }, { signal });
  addEventListener("keyup", (event) => keys.release(event.code), { signal });
}

/**
 * @param {KeyboardEvent} event
 * @returns {string | undefined}
 */
function gameKeyOf(event) {
  // On a keyboard without Latin letters, a key goes by its place.
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const name = (/^[a-z0-9]$/i.test(event.key) ? event.key : (place ?? event.key)).toLowerCase();
  return GAME_KEYS[name] ?? (/^[a-z0-9]$/.test(name) ? name : undefined);
}
