/* exported offerFullscreen, offerLinks */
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

/** @param {HTMLElement} stage */
function offerFullscreen(stage) {
  const button = element("fullscreen", HTMLButtonElement);
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => stage.requestFullscreen());
}
