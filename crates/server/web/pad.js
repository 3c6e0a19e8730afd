/* exported listenToPad */

/**
 * Turns the pad's buttons into key words.
 * @param {HeldKeys} keys
 */
function listenToPad(keys) {
  // Restart belongs to the pad's form, but stands outside it.
  for (const button of keys.pad.elements) {
    if (!(button instanceof HTMLButtonElement) || button.name !== "keys") continue;
    const { key = "" } = button.dataset;
    // A finger that only comes down on Restart or Close to scroll the page must not lose anything.
    const waitsForClick = ["restart", "close-window", "start-again"].includes(button.id);
    button.addEventListener("pointerdown", (event) => {
      // The button takes no focus, so that Space stays with the game.
      event.preventDefault();
      if (!waitsForClick) keys.press(event.pointerId, key);
    });
    button.addEventListener("click", (event) => {
      event.preventDefault();
      const isFromKeyboard = event.detail === 0;
      if (isFromKeyboard || waitsForClick) keys.send(button.value);
    });
  }
  const toggle = document.getElementById("show-arrows");
  toggle?.addEventListener("click", () => (toggle.ariaPressed = String(toggle.ariaPressed !== "true")));
  keys.pad.addEventListener("contextmenu", (event) => event.preventDefault());
}
