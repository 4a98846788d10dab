import { button, byId, element, fill, focusable } from "./dom.js";
import { icon } from "./icons.js";

/** One dialogue at a time, over everything. Safari 15 has no `dialog` element. */
export class Sheet {
  #veil = byId("sheet");
  #content = null;

  constructor(table) {
    this.#veil.addEventListener("click", (event) => event.target === this.#veil && this.close());
    table.on("change", () => (table.online ? this.#refresh() : this.close()));
  }

  get open() {
    return this.#content !== null;
  }

  /** It is made again by `body()` whenever `from()` changes, and closes when `lasts()` is false. */
  show({ title, body, from = () => null, lasts = () => true }) {
    const inside = element("div.inside", {});
    const close = button(icon("close"), () => this.close(), ".round.quiet", { "aria-label": "Close" });
    const card = element("div.card", { role: "dialog", "aria-modal": "true", "aria-label": title, tabindex: -1 });
    card.append(element("h2", {}, title), inside, close);
    this.#content = { inside, body, from, lasts };
    this.#veil.replaceChildren(card);
    this.#veil.hidden = false;
    this.#refresh();
    (card.querySelector("input, .primary") ?? card).focus();
  }

  close() {
    this.#content = null;
    this.#veil.hidden = true;
    this.#veil.replaceChildren();
  }

  /** Esc closes it, and the focus stays inside. */
  key(event) {
    const arrows = event.target.matches("input") ? {} : { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
    const step = event.key === "Tab" ? (event.shiftKey ? -1 : 1) : arrows[event.key];
    if (event.key === "Escape") this.close();
    if (!step) return;
    event.preventDefault();
    const stops = focusable(this.#veil);
    stops[(stops.indexOf(document.activeElement) + step + stops.length) % stops.length].focus();
  }

  #refresh() {
    if (!this.open) return;
    const { inside, body, from, lasts } = this.#content;
    if (lasts()) fill(inside, from(), body);
    else this.close();
  }
}
