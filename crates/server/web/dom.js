/* exported element, setText */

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

/**
 * A screen reader would speak the same text again.
 * @param {Element | null} target
 * @param {string} text
 */
function setText(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}
