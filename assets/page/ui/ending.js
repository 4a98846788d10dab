import { prefersStillness } from "../stage/surface.js";
import { byId, element, fill, offer, withNames } from "./dom.js";
import { bubble, face, seatColour } from "./faces.js";

const SCRAPS = 40;

/** After the fall: its best second again in slow motion, and then the result over the wreck. */
export class Ending {
  slow = false;
  #table;
  #sound;
  #phase = null;
  #seenFalling = false;
  #announced = true;

  constructor(table, menu, sound) {
    this.#table = table;
    this.#sound = sound;
    byId("skip").addEventListener("click", () => this.skip());
    byId("again").addEventListener("click", () => this.again());
    byId("go-on").addEventListener("click", () => (table.maySit ? menu.askName() : this.goOn()));
    table.onView((view) => this.#show(view));
  }

  /** During the slow motion a press only skips it, and cannot start the next game. */
  goOn() {
    if (this.slow) this.skip();
    else if (this.#table.may("go_on")) this.#table.send("go_on");
  }

  skip() {
    this.#table.stage.skipReplay();
  }

  again() {
    if (this.#phase !== "over" || this.slow || !this.#seenFalling) return;
    this.#replay();
    this.#table.changed();
  }

  async #replay() {
    this.slow = true;
    await this.#table.stage.replayFall(this.#table.view.verdict.joint);
    this.slow = false;
    this.#table.changed();
  }

  #show(view) {
    const [table, was] = [this.#table, this.#phase];
    this.#phase = view.phase;
    if (view.phase === "play") this.#seenFalling = false;
    else if (was === "play") this.#seenFalling = view.phase === "fall" || view.verdict?.loser !== null;
    if (view.phase !== "over") {
      this.#announced = false;
      byId("confetti").replaceChildren();
      return;
    }
    if (was !== "over" && this.#seenFalling && !prefersStillness() && !document.hidden) this.#replay();
    const names = view.seats.map((seat) => seat.name);
    fill(byId("verdict"), [view.verdict, view.falls, view.title, view.moods, names], () => result(table));
    for (const place of byId("verdict").querySelectorAll(".said")) {
      const { reaction } = view.seats[place.dataset.seat];
      fill(place, reaction, () => bubble(reaction));
    }
    offer(byId("go-on"), table.maySit ? "Take a seat" : table.seat !== null && view.verdict.offer);
    byId("go-on").disabled = !table.maySit && !table.may("go_on");
    byId("wreck").classList.toggle("fallen", view.verdict.loser !== null);
    byId("again").hidden = !this.#seenFalling;
    if (!this.slow && !this.#announced) this.#announce(view);
  }

  #announce(view) {
    const { loser } = view.verdict;
    const lost = loser !== null && loser === this.#table.seat;
    this.#announced = true;
    this.#sound.play(lost ? "lose" : "win");
    if (lost || !isDecided(view) || prefersStillness()) return;
    const colours = Object.values(this.#table.stage.manifest.colours.paints);
    const scrap = (_, index) =>
      element("i", { "--fill": colours[index % colours.length], "--across": Math.random(), "--late": Math.random() });
    byId("confetti").replaceChildren(...Array.from({ length: SCRAPS }, scrap));
  }
}

const isDecided = ({ falls, verdict }) => verdict.deciding > 0 && falls.includes(verdict.deciding);

function result(table) {
  const { verdict, title, seats } = table.view;
  const actors = seats.map((_, seat) => actor(table, seat));
  if (seats.length === 2) actors.splice(1, 0, duelScore(table));
  return [
    element("p.title", {}, title),
    element("h1", {}, withNames(verdict.headline, seats)),
    element("div.cast", { "data-count": seats.length }, actors),
    element("p.line", {}, withNames(verdict.line, seats)),
    element("p.why", {}, withNames(verdict.why, seats)),
  ];
}

function actor({ view }, seat) {
  const [{ falls }, { deciding }] = [view, view.verdict];
  const words = `${falls[seat]} ${falls[seat] === 1 ? "fall" : "falls"}`;
  const tally = deciding ? lights(falls[seat], deciding, "var(--bad)", words) : element("small", {}, words);
  return element(
    "div.actor",
    { "data-mood": view.moods[seat] },
    face(view, seat),
    element("bdi", {}, view.seats[seat].name),
    view.seats.length > 2 && tally,
    element("span.said", { "data-seat": seat }),
  );
}

/** Between two, one's falls are the other's wins. There is a light for each win that the match takes. */
function duelScore(table) {
  const { verdict, falls } = table.view;
  const side = (seat) => {
    const [wins, colour] = [falls[1 - seat], seatColour(table, seat)];
    const lit = verdict.deciding > 0 && lights(wins, verdict.deciding, colour, `of ${verdict.deciding}`);
    return element("div", { "--seat": colour }, element("b", {}, `${wins}`), lit);
  };
  const trophy = isDecided(table.view) && element("img", { src: "art/trophy.png", alt: "" });
  return element("div.duel", {}, trophy, element("div.score", {}, side(0), element("span", {}, "–"), side(1)));
}

function lights(lit, count, colour, words) {
  const each = Array.from({ length: count }, (_, index) => element(index < lit ? "i.lit" : "i", {}));
  return element("span.lights", { "--fill": colour, role: "img", "aria-label": words }, each);
}
