/* exported listenToPad */

/**
 * Turns the pad's buttons into key words.
 * @param {HeldKeys} keys
 */
function listenToPad(keys) {
  for (const button of keys.pad.querySelectorAll("button")) {
    const key = button.dataset.key ?? "";
    button.addEventListener("pointerdown", (event) => {
      // The button takes no focus, so that Space stays with the game.
      event.preventDefault();
      keys.press(event.pointerId, key);
    });
    button.addEventListener("click", (event) => {
      event.preventDefault();
      const isFromKeyboard = event.detail === 0;
      if (isFromKeyboard) keys.send(button.value);
    });
  }
  keys.pad.addEventListener("contextmenu", (event) => event.preventDefault());
}
