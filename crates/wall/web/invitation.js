/* exported showInvitation */
/* global element, setText */

/**
 * Says how to join, to a page that may know the code.
 * @param {Bulletin} bulletin
 */
function showInvitation({ code, is_open: isOpen, is_shared: isShared, tiles }) {
  // Behind a proxy, only the browser may know the wall's address.
  const address = element("wall", HTMLElement).dataset.address ?? new URL(".", location.href).href;
  const isLoopback = /^(127(\.\d+){3}|\[::1\]|(.*\.)?localhost)$/.test(new URL(address).hostname);
  const invites = code !== null && isOpen;

  setText(element("join-address", HTMLElement), address.replace(/^http:\/\//, ""));
  setText(element("join-code", HTMLElement), invites ? code : "");
  setText(element("post-address", HTMLElement), address);
  const shown = {
    invitation: invites,
    closed: !isOpen,
    empty: tiles.length === 0,
    "how-to-join": invites,
    "ask-for-code": code === null && isOpen && isShared,
    "only-here": isLoopback && isShared,
    "how-to-post": isShared,
  };
  for (const [id, isShown] of Object.entries(shown)) element(id, HTMLElement).hidden = !isShown;
}
