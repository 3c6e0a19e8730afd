/* exported HostDesk */
/* global element, setText, OWN_POST */

/** The buttons that only the host's page has. The server checks the token of each order. */
class HostDesk {
  /** @type {Listed | undefined} The enlarged screen, which its buttons are about. */
  #subject;
  /** Where nobody can join, the host can only hide screens. */
  #isShared = false;

  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
    addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLElement) || !target.dataset.order) return;
      const { order, question, name = this.#subject?.name ?? "" } = target.dataset;
      if (!question || confirm(question)) this.#send(order, name);
    });
  }

  /** @param {Bulletin} bulletin */
  show({ for_host: forHost, is_open: isOpen, is_shared: isShared }) {
    element("desk", HTMLElement).hidden = !forHost;
    element("tile-orders", HTMLElement).hidden = !forHost;
    if (!forHost) return;
    element("projector", HTMLAnchorElement).href = forHost.projector_url;
    this.#isShared = isShared;
    element("further-orders", HTMLElement).hidden = !isShared;
    HostDesk.#offer({ close_joining: isShared && isOpen, open_joining: !isOpen, change_code: isShared, tidy: isShared });
    element("blocked", HTMLElement).replaceChildren(...forHost.blocked.map(HostDesk.#unblockButton));
  }

  /** @param {Listed | undefined} listed */
  setSubject(listed) {
    this.#subject = listed;
    if (!listed) return;
    const { is_hidden: isHidden, has_joined: hasJoined } = listed;
    const count = listed.from_same_computer ?? 0;
    HostDesk.#offer({ hide: !isHidden, show: isHidden, remove: this.#isShared, block: hasJoined, block_all: count > 1 });
    setText(document.querySelector('[data-order="block_all"]'), `Block all ${count} from its computer`);
  }

  /** @param {Record<string, boolean>} orders */
  static #offer(orders) {
    for (const [order, isOffered] of Object.entries(orders)) {
      document.querySelector(`[data-order="${order}"]`)?.toggleAttribute("hidden", !isOffered);
    }
  }

  /** @param {string} name */
  static #unblockButton(name) {
    const button = document.createElement("button");
    button.textContent = `Unblock ${name}`;
    Object.assign(button.dataset, { order: "unblock", name });
    return button;
  }

  /**
   * @param {string} action
   * @param {string} name
   */
  async #send(action, name) {
    const url = `orders?${new URLSearchParams({ token: this.token ?? "" })}`;
    const body = new URLSearchParams({ action, name });
    const trouble = await fetch(url, { ...OWN_POST, body })
      .then((reply) => (reply.ok ? "" : reply.text()))
      .catch(() => "The wall doesn't answer, so that was not done.");
    setText(element("desk-trouble", HTMLElement), trouble);
  }
}
