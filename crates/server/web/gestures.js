/* exported listenToGestures */

/** A finger has swiped once it has moved this many pixels. */
const SWIPE = 24;

/**
 * A swipe holds its direction until the finger turns or lifts. A tap is Space.
 * @param {HeldKeys} keys
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
function listenToGestures(keys, stage, signal) {
  /** @type {PointerEvent | undefined} */
  let from;
  stage.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") from = event;
  }, { signal });
  stage.addEventListener("pointermove", (event) => {
    if (from?.pointerId !== event.pointerId) return;
    const [right, down] = [event.clientX - from.clientX, event.clientY - from.clientY];
    if (Math.hypot(right, down) < SWIPE) return;
    const isLevel = Math.abs(right) > Math.abs(down);
    const key = isLevel ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up";
    if (keys.heldBy(event.pointerId) !== key) keys.press(event.pointerId, key);
    from = event;
  }, { signal });
  stage.addEventListener("pointerup", (event) => {
    if (from?.pointerId !== event.pointerId) return;
    if (!keys.heldBy(event.pointerId)) keys.press(event.pointerId, "space");
    from = undefined;
  }, { signal });
}
