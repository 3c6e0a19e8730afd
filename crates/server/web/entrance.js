/**
 * Trades the ticket for the token, and keeps that in this browser. A notebook loads its frames
 * again and again, and by then their tickets have been used.
 */
async function enter() {
  const server = `gifcast ${new URL(document.documentElement.dataset.root ?? "", location.href).pathname}`;
  const reply = await fetch("enter", { method: "POST", headers: { "gifcast-page": "1" }, body: location.hash.slice(1) });
  let query = reply.ok ? await reply.text() : "";
  try {
    if (query) localStorage.setItem(server, query);
    else query = localStorage.getItem(server) ?? "";
  } catch {
    // A browser may deny a frame its storage. Then the ticket lasts for one visit.
  }
  location.replace(query ? `./${query}&embed=notebook` : "./?embed=notebook");
}

enter();
