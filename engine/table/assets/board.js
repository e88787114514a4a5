// The table of a game in play. The server draws it; this shows the drawing and sends back each press.

const RESEND_MS = 1000;
const REST_MS = 800;
const BOUNCE_MS = 120;
const SLOW_MS = 4000;
const SLOW = "Waiting for Facedown to answer. Every move that you saw played is safe.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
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

// The button that lies nearest in an arrow's direction. Left and right run on from row to row.
function neighbour(buttons, from, [right, down]) {
  if (!buttons.includes(from)) return buttons[0];
  if (right) return buttons.at((buttons.indexOf(from) + right) % buttons.length);
  const here = from.getBoundingClientRect();
  const distance = (button) => {
    const there = button.getBoundingClientRect();
    const ahead = (there.y - here.y) * down;
    return ahead > here.height / 2 ? ahead + 2 * Math.abs(there.x - here.x) : Infinity;
  };
  return buttons.reduce((best, button) => (distance(button) < distance(best) ? button : best), from);
}

class Board {
  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.problem = parent.appendChild(document.createElement("div"));
    this.problem.className = "fd-problem";
    this.problem.role = "alert";
    this.waiting = [];
    this.resting = [];
    parent.closest("[data-testid=stMain]")?.scrollTo(0, 0);
    this.root.onpointerdown = (event) => (this.touching = event.pointerType !== "mouse");
    this.root.onclick = (event) => this.click(event);
    this.onKey = (event) => this.key(event);
    document.addEventListener("keydown", this.onKey);
  }

  click(event) {
    const button = event.target.closest("button[data-act]");
    if (!button || button.ariaDisabled) return;
    // The second half of a double click would land on the next turn. A scorekeeper's may be for this turn's next seat.
    const sameTurn = this.last?.step === this.data.step && this.last.act === "move" && button.dataset.act === "move";
    const meant = button.dataset.act === "undo" || (sameTurn && Date.now() - this.pressedAt > BOUNCE_MS);
    if (event.detail > 1 && !meant) return;
    const finger = event.detail && this.touching ? [event.clientX, event.clientY] : null;
    this.press(button, { clicked: true, focused: event.detail === 0, finger });
  }

  key(event) {
    const busy = "input, textarea, select, [contenteditable]";
    const dialogs = document.querySelectorAll("[role=dialog], [data-testid=stPopoverBody]");
    if ([...dialogs].some((dialog) => dialog.getClientRects().length)) return;
    if (event.repeat && this.root.contains(event.target) && event.key === "Enter") event.preventDefault();
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(busy)) return;
    const arrow = ARROWS[event.key];
    // Until a card has the focus, up and down scroll the page.
    if (arrow && (arrow[0] || event.target.closest(".fd-pick"))) {
      event.preventDefault();
      neighbour([...this.root.querySelectorAll(".fd-pick:enabled")], event.target, arrow)?.focus();
    }
    const name = event.key === " " ? "space" : event.key.toLowerCase();
    if (event.repeat || (name === "space" && event.target.closest("button, a, summary"))) return;
    const button = [...this.root.querySelectorAll("button[aria-keyshortcuts]:enabled")].find(
      (each) => each.getAttribute("aria-keyshortcuts").toLowerCase() === name,
    );
    if (!button) return;
    event.preventDefault();
    this.press(button, {});
  }

  // One press at a time for each seat. A scorekeeper's press for another seat waits its turn.
  press(button, how) {
    const { act, value } = button.dataset;
    const blocked = (seat) => this.waiting.some((one) => act !== "move" || one.act !== "move" || one.seat === seat);
    const { then } = button.parentElement.dataset;
    const seat = then && blocked(button.dataset.seat) ? then : button.dataset.seat;
    if (blocked(seat)) return;
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const last = { id, act, seat, value, step: this.data.step, version: this.data.version };
    this.waiting.push(last);
    Object.assign(this, { last, how, pressedAt: Date.now() });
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

  // What a second tap would hit takes none for a moment: all of a screen that changes hands, or the next turn's
  // button that has come under the finger.
  rest() {
    const { clicked, finger } = this.how;
    const passed = this.last.act === "uncover" || this.root.querySelector(".fd-cover");
    const under = finger && this.last.step !== this.data.step && document.elementFromPoint(...finger);
    const buttons = [...this.root.querySelectorAll("button:not([data-act=undo])")];
    this.resting = buttons.filter((button) => (passed ? clicked : under && button.contains(under)));
    clearTimeout(this.waking);
    this.waking = setTimeout(() => this.resting.splice(0).forEach((button) => (button.ariaDisabled = null)), REST_MS);
  }

  // A press is sent until it is answered. The server takes it once.
  send() {
    clearTimeout(this.timer);
    if (!this.waiting.length) return;
    this.trigger("press", this.waiting[0]);
    this.timer = setTimeout(() => {
      if (Date.now() - this.pressedAt > SLOW_MS) this.problem.textContent = SLOW;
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
    if (answered) this.rest();
    this.resting.forEach((button) => (button.ariaDisabled = "true"));
    if (!answered) return;
    this.problem.textContent = data.problem;
    this.send();
    const active = document.activeElement;
    // The Enter that follows a card's key must not find the next player's cover under it.
    if (!this.how.focused && active.closest(".fd-cover")) active.blur();
    if (this.how.focused && (active.disabled || !this.root.contains(active))) {
      this.root.querySelector("button:enabled:not([data-act=undo])")?.focus({ preventScroll: true });
    }
  }

  close() {
    clearTimeout(this.timer);
    document.removeEventListener("keydown", this.onKey);
    this.root.remove();
    this.problem.remove();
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
