import { button, byId, element, fill } from "./dom.js";
import { icon } from "./icons.js";

const OPENERS = ["react", "result-react"];

/** The few things that can be said. A seat's are shown at its face, and the watchers share one bubble. */
export class Reactions {
  #list = byId("reactions");

  constructor(table) {
    for (const id of OPENERS) {
      byId(id).append(icon("react"));
      byId(id).addEventListener("click", () => this.toggle());
    }
    addEventListener("pointerdown", ({ target }) => {
      if (this.open && !target.closest("#reactions, #react, #result-react")) this.toggle();
    });
    const say = (reaction) => {
      table.send("react", { reaction });
      this.toggle();
    };
    table.onView(({ reactions, watchers }) => {
      fill(this.#list, reactions, () => reactions.map((reaction) => button(reaction, () => say(reaction))));
      if (this.open && table.task === "hold") this.toggle();
      byId("crowd").hidden = !watchers.reaction;
      fill(byId("crowd"), watchers.reaction, () => [element("small", {}, "Watchers "), watchers.reaction]);
    });
  }

  get open() {
    return !this.#list.hidden;
  }

  toggle() {
    this.#list.hidden = this.open;
    for (const id of OPENERS) byId(id).setAttribute("aria-expanded", this.open);
    if (this.open) this.#list.firstChild?.focus();
  }
}
