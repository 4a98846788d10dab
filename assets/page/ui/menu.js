import { inBrowser } from "../link/storage.js";
import { button, byId, element } from "./dom.js";
import { face } from "./faces.js";
import { icon } from "./icons.js";
import { invitation, nameForm } from "./joining.js";

const STRENGTHS = { Gentle: 0.3, Firm: 0.6, Hard: 1 };
const EASING = {
  touch: "Drag to ease a piece down, and lift your finger when its ring is green.",
  mouse: "Click to take a piece, ease it down, and click when its ring is green.",
  keys: "Enter takes a piece. Ease it down with ↓, and press Enter when its ring is green.",
};

/** The one menu, and the dialogues behind it. */
export class Menu {
  #table;
  #sheet;
  #sound;

  constructor(table, sheet, sound) {
    this.#table = table;
    this.#sheet = sheet;
    this.#sound = sound;
    byId("menu").append(icon("menu"));
    byId("menu").addEventListener("click", () => this.open());
    table.onView(() => {
      byId("menu").hidden = table.task === "hold";
      if (inBrowser.get("taught") || !table.online) return;
      inBrowser.set("taught", "yes");
      this.#teach();
    });
  }

  open() {
    const [table, sound] = [this.#table, this.#sound];
    const playing = () => table.seat !== null && table.view.phase === "play";
    const standing = ([name, score], seat) =>
      element(
        "li",
        {},
        face(table.view, seat),
        element("p.who", {}, element("bdi", {}, name), element("small", {}, score)),
      );
    this.#sheet.show({
      title: "Menu",
      from: () => [table.seat, table.maySit, playing(), sound.muted, table.view.watchers.count, this.#standings],
      body: () => [
        this.#standings && element("ul.standings", {}, this.#standings.map(standing)),
        element(
          "div.grid",
          {},
          table.maySit && button("Take a seat", () => this.askName()),
          button("How to play", () => this.#teach()),
          button("Invite friends", () => this.#invite()),
          button(sound.muted ? "Sound: off" : "Sound: on", () => sound.toggle()),
          playing() && button("Bump the table", () => this.askBump()),
          table.view.you.host && button("Free a seat", () => this.#listSeats()),
          table.seat !== null && button("Leave my seat", () => this.#askToLeave()),
        ),
        element("p.muted", {}, this.#terms),
      ],
    });
  }

  askName() {
    const table = this.#table;
    this.#sheet.show({ title: "A seat is free", body: () => nameForm(table), lasts: () => table.maySit });
  }

  askBump() {
    const table = this.#table;
    let chosen = "Firm";
    const choose = (name) => () => {
      chosen = name;
      table.changed();
    };
    const strength = (name) => button(name, choose(name), "", { "aria-pressed": `${name === chosen}` });
    const bump = (label, way) =>
      button(label, () => this.#do("bump", { strength: way * STRENGTHS[chosen] }), ".danger", {
        disabled: !table.may("bump"),
      });
    this.#sheet.show({
      title: "Bump the table",
      from: () => [chosen, table.may("bump")],
      lasts: () => table.view.phase === "play",
      body: () => [
        element("p.muted", {}, "If it falls, you will lose. You can bump once a turn, while all is at rest."),
        element("div.row", {}, Object.keys(STRENGTHS).map(strength)),
        element("div.row", {}, bump("Bump left", -1), bump("Bump right", 1)),
      ],
    });
  }

  /** Each seat's name and score, for which a small screen has no room in play. */
  get #standings() {
    const { phase, seats, scores } = this.#table.view;
    return phase !== "lobby" && seats.map(({ name }, seat) => [name, scores[seat]]);
  }

  get #terms() {
    const { terms, watchers } = this.#table.view;
    return watchers.count ? `${terms} · ${watchers.count} watching` : terms;
  }

  #do(type, details) {
    this.#table.send(type, details);
    this.#sheet.close();
  }

  #teach() {
    const line = (picture, words) => element("li", {}, picture, element("p", {}, words));
    const art = (name) => element("img", { src: `art/${name}.png`, alt: "" });
    this.#sheet.show({
      title: "How to play",
      body: () => [
        element(
          "ol.lesson",
          {},
          line(art("kind-0"), "Roll the dice: they say how many pieces go in which colour of cup."),
          line(element("span.green-ring", {}, icon("tick")), EASING[this.#table.input]),
          line(art("face-person-0-sad"), "Whoever makes the arch fall loses."),
        ),
        button("Got it", () => this.#sheet.close(), ".primary"),
      ],
    });
  }

  #invite() {
    this.#sheet.show({ title: "Invite friends", body: () => invitation(this.#table.view.link) });
  }

  #listSeats() {
    const table = this.#table;
    const taken = () => [...table.view.seats.entries()].filter(([, each]) => each.kind === "guest" && !each.free);
    const choice = ([seat, { name }]) =>
      button([face(table.view, seat), element("bdi", {}, name)], () => this.#askToFree(seat, name));
    this.#sheet.show({
      title: "Free a seat",
      from: () => taken().map(([seat, { name }]) => [seat, name]),
      body: () =>
        taken().length ? element("div.grid", {}, taken().map(choice)) : element("p.muted", {}, "No guest has a seat."),
    });
  }

  #askToFree(seat, name) {
    const words = [element("bdi", {}, name), " will only watch, and anyone with the link can take the seat."];
    const lasts = () => this.#table.view.seats[seat]?.name === name;
    this.#confirm("Free this seat?", words, "Free it", () => this.#do("free", { seat }), lasts);
  }

  #askToLeave() {
    const words = "You will only watch, and anyone with the link can take your seat.";
    const lasts = () => this.#table.seat !== null;
    this.#confirm("Leave your seat?", words, "Leave", () => this.#do("leave"), lasts);
  }

  #confirm(title, words, label, act, lasts) {
    const cancel = button("Cancel", () => this.#sheet.close());
    const body = () => [element("p", {}, words), element("div.row", {}, cancel, button(label, act, ".danger"))];
    this.#sheet.show({ title, body, lasts });
  }
}
