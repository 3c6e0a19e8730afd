/* exported listenToKeyboard */

/** @type {Record<string, string>} These go by their place, so they are ZQSD on AZERTY. */
const STEERING_PLACES = { KeyW: "up", KeyA: "left", KeyS: "down", KeyD: "right" };

/** @type {Record<string, string>} */
const GAME_KEYS = {
  ArrowUp: "up", ArrowLeft: "left", ArrowDown: "down", ArrowRight: "right", " ": "space", Enter: "enter",
};

/**
 * Turns the keyboard into the words of the game keys.
 * @param {HeldKeys} keys
 * @param {AbortSignal} signal
 */
function listenToKeyboard(keys, signal) {
  addEventListener("keydown", (event) => {
    const key = gameKeyOf(event);
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.matches("select, input:not([readonly])")) return;
    if (target.matches("a, button, summary") && (key === "space" || key === "enter")) return;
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
function gameKeyOf({ code, key }) {
  const special = STEERING_PLACES[code] ?? GAME_KEYS[key];
  if (special) return special;
  const label = key.toLowerCase();
  // Some on-screen keyboards name no place.
  if (!code && /^[wasd]$/.test(label)) return STEERING_PLACES[`Key${key.toUpperCase()}`];
  if (/^[a-z0-9]$/.test(label) && !/^[wasd]$/.test(label)) return label;
  // What is left goes by its place: letters that are not Latin, AZERTY's digits, and a W, A, S or D
  // that doesn't steer. So AZERTY's W stands in for the Z that does.
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
}
