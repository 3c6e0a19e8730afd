{
  const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
  const cards = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cards li"));
  const nobody = /** @type {HTMLElement} */ (document.querySelector("#nobody"));

  /** @param {string} text Without case and accents, "muller" finds Müller. */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  search.hidden = false;
  search.oninput = () => {
    const wanted = plain(search.value.trim());
    for (const card of cards) card.hidden = !plain(card.textContent ?? "").includes(wanted);
    nobody.hidden = [...cards].some((card) => !card.hidden);
  };
}
