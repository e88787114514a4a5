// The table of a game in play. The server draws it; this shows the drawing and sends back each press.

const RESEND_MS = 4000;
const boards = new WeakMap();

// Change what differs and no more, so that focus, an open list and a press under way all survive a redraw.
function morph(old, fresh) {
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  olds.slice(freshes.length).forEach((node) => node.remove());
  freshes.forEach((next, at) => {
    const node = olds[at];
    if (!node) old.append(next);
    else if (node.nodeName !== next.nodeName || node.dataset?.fresh !== next.dataset?.fresh) node.replaceWith(next);
    else if (node.nodeType === Node.TEXT_NODE) node.data === next.data || (node.data = next.data);
    else if (!node.isEqualNode(next)) {
      for (const name of node.getAttributeNames()) {
        if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
      }
      for (const { name, value } of next.attributes) {
        if (node.getAttribute(name) !== value) node.setAttribute(name, value);
      }
      morph(node, next);
    }
  });
}

class Board {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.waiting = [];
    parent.closest("[data-testid=stMain]")?.scrollTo(0, 0);
    this.root.onclick = (event) => {
      const button = event.target.closest("button[data-act]");
      // The second half of a double click would land on the next turn.
      const again = event.detail > 1 && button?.dataset.act !== "undo";
      if (button && !again) this.press(button, event.detail === 0);
    };
    this.onKey = (event) => this.key(event);
    document.addEventListener("keydown", this.onKey);
  }

  key(event) {
    const busy = "input, textarea, select, [role=dialog], [contenteditable]";
    if (event.repeat && this.root.contains(event.target) && event.key === "Enter") event.preventDefault();
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.closest(busy)) return;
    if (event.key === "Enter" && event.target.closest("button, a, summary")) return;
    const button = [...this.root.querySelectorAll("button[aria-keyshortcuts]:enabled")].find(
      (each) => each.getAttribute("aria-keyshortcuts").toLowerCase() === event.key.toLowerCase(),
    );
    if (!button) return;
    event.preventDefault();
    this.press(button, false);
  }

  // One press at a time for each seat. A scorekeeper's press for another seat waits its turn.
  press(button, focused) {
    const { act, seat, value } = button.dataset;
    if (this.waiting.some((other) => act !== "move" || other.act !== "move" || other.seat === seat)) return;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.waiting.push({ id, act, seat, value, step: this.data.step, version: this.data.version });
    this.refocus = focused;
    this.markWaiting();
    if (this.waiting.length === 1) this.send();
  }

  markWaiting() {
    for (const { act, seat, value } of this.waiting) {
      for (const button of this.root.querySelectorAll("button[data-act]")) {
        if (button.dataset.act !== act || button.dataset.seat !== seat) continue;
        button.parentElement.setAttribute("aria-busy", "true");
        button.classList.toggle("fd-pressed", button.dataset.value === value);
      }
    }
  }

  // A press is sent until it is answered. The server takes it once.
  send() {
    clearTimeout(this.timer);
    if (!this.waiting.length) return;
    this.trigger("press", this.waiting[0]);
    this.timer = setTimeout(() => {
      this.root.className = "fd-offline";
      this.send();
    }, RESEND_MS);
  }

  show(data, trigger) {
    Object.assign(this, { data, trigger });
    const answered = this.waiting[0]?.id === data.answered;
    if (answered) this.waiting.shift();
    const fresh = document.createElement("template");
    fresh.innerHTML = data.html;
    morph(this.root, fresh.content);
    this.root.dataset.step = data.step;
    this.root.dataset.version = data.version;
    this.markWaiting();
    if (!answered) return;
    this.root.className = "";
    this.send();
    const active = document.activeElement;
    if (this.refocus && (active.disabled || !this.root.contains(active))) {
      this.root.querySelector("button:enabled:not([data-act=undo])")?.focus({ preventScroll: true });
    }
  }

  close() {
    clearTimeout(this.timer);
    document.removeEventListener("keydown", this.onKey);
    this.root.remove();
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
  const board = boards.get(parentElement);
  board.show(data, setTriggerValue);
  return () => {
    board.close();
    boards.delete(parentElement);
  };
}
