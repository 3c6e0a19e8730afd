/* global ReplayPlayer */

for (const failure of document.querySelectorAll(".failure")) {
  const player = ReplayPlayer.of(failure);
  player?.start();
  // A page has several players, so the keys go to the one that was clicked last.
  if (failure instanceof HTMLElement) failure.onkeydown = (event) => player?.takeKey(event);
}
