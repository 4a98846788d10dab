const GATHER_MS = 50; // The host foresees what comes of each aim, so it is not sent every one.
export const STEP_DEG = 15;
const NUDGE_DEG = 3;
const SPIN = { afterMs: 250, everyMs: 16, degrees: 1.5 };

const next = (choices, now, step) => choices[(choices.indexOf(now) + step + choices.length) % choices.length];

/** What a person means to do, whether by touch, mouse, key or button. */
export class Moves {
  #table;
  #hold;
  #task = "wait";
  #asked = {}; // choices that are on their way to the host
  #tapped = null;
  #aim = null;
  #unsent = { aim: null, degrees: 0 };
  #gathering = 0;
  #spinning = 0;

  constructor(table, hold) {
    this.#table = table;
    this.#hold = hold;
    table.on("change", () => this.#follow());
    table.on("refused", () => {
      this.#asked = {};
    });
  }

  /** The view's move, with this page's newest choices. */
  get move() {
    return { ...this.#table.view.move, ...this.#asked };
  }

  /** Make the move that is ready. */
  goOn() {
    const [table, hold] = [this.#table, this.#hold];
    this.#sendGathered();
    if (hold.active) hold.letGo();
    else if (["take", "lift", "hold"].includes(table.task)) this.take();
    else if (table.task === "roll") table.send("roll");
    else if (table.task === "aim") table.send("place");
    else if (table.task === "cup") this.choose(this.move.cursor);
    else if (table.task === "colour") this.name(this.move.colour);
  }

  take() {
    this.#sendGathered();
    this.#hold.take();
  }

  putBack() {
    if (this.#hold.interrupted) this.#hold.take();
    this.#hold.putBack();
  }

  /** One that may not be chosen is refused, with the reason. */
  choose(cup) {
    this.#table.send("choose", { cup });
  }

  name(colour) {
    this.#table.send("name_colour", { colour });
  }

  mark(cup) {
    if (this.move.cups.includes(cup)) this.#ask("cursor", cup, "mark", { cup });
  }

  markColour(colour) {
    if (this.move.colours.includes(colour)) this.#ask("colour", colour, "mark_colour", { colour });
  }

  /** A finger cannot hover, so its first tap marks and shows the warning, and its second chooses. */
  tapCup(cup) {
    if (this.#tappedAgain(cup, this.move.cursor) || !this.move.cups.includes(cup)) this.choose(cup);
    else this.mark(cup);
  }

  tapColour(colour) {
    if (this.#tappedAgain(colour, this.move.colour) || !this.move.colours.includes(colour)) this.name(colour);
    else this.markColour(colour);
  }

  /** The cup at a point of the screen. One that may be chosen wins over a nearer one. */
  cupAt(point) {
    const { stage, task } = this.#table;
    return (task === "cup" ? stage.cupAt(point, this.move.cups) : null) ?? stage.cupAt(point);
  }

  pick(piece) {
    if (piece !== null && !this.#hold.active) this.#ask("picked", piece, "pick", { piece });
  }

  /** On to the next cup, colour or piece. */
  step(by) {
    const { task, view } = this.#table;
    const { cups, cursor, colours, colour, pile, picked, kind } = this.move;
    if (task === "cup") this.mark(next(cups, cursor, by));
    else if (task === "colour") this.markColour(next(colours, colour, by));
    else if (task === "lift") this.pick(next(pile, picked, by));
    else if (task === "take" || task === "aim") {
      const pieces = view.tray.map((slot) => slot.piece).filter((piece) => piece !== null);
      this.pick(next(pieces, pieces.includes(picked) ? picked : view.tray[kind].piece, by));
    }
  }

  /** At a point in cm, for a piece that is not yet held. */
  aimAt(point) {
    this.#aim = point;
    this.#unsent.aim = point;
    this.#gather();
  }

  aimBy(right, up) {
    const { stage } = this.#table;
    const piece = stage.pieceOnScreen();
    const from = this.#aim ?? (piece && stage.toWorld(piece));
    if (!from) return;
    const { x, y } = stage.toScreen({ x: from.x + right, y: from.y + up });
    if (x > 0 && x < innerWidth && y > 0 && y < innerHeight) this.aimAt(stage.toWorld({ x, y }));
  }

  /** Anticlockwise. */
  turn(degrees) {
    if (this.#hold.active) {
      this.#hold.turn(degrees);
    } else if (["take", "aim"].includes(this.#table.task)) {
      this.#unsent.degrees += degrees;
      this.#gather();
    }
  }

  /** A step at once, and then on and on until `stopTurning`. */
  startTurning(way) {
    const spin = (afterMs) => {
      this.#spinning = setTimeout(() => {
        this.turn(way * SPIN.degrees);
        spin(SPIN.everyMs);
      }, afterMs);
    };
    this.stopTurning();
    this.turn(way * (this.#hold.active ? NUDGE_DEG : STEP_DEG));
    spin(SPIN.afterMs);
  }

  stopTurning() {
    clearTimeout(this.#spinning);
  }

  #tappedAgain(choice, marked) {
    const again = choice === this.#tapped && choice === marked;
    this.#tapped = choice;
    return again;
  }

  #ask(key, value, type, details) {
    if (this.move[key] === value) return;
    this.#asked[key] = value;
    this.#table.send(type, details);
  }

  #gather() {
    this.#gathering ||= setTimeout(() => this.#sendGathered(), GATHER_MS);
  }

  #sendGathered() {
    const { aim, degrees } = this.#unsent;
    clearTimeout(this.#gathering);
    this.#gathering = 0;
    this.#unsent = { aim: null, degrees: 0 };
    if (!["take", "aim"].includes(this.#table.task)) return;
    if (aim) this.#table.send("aim", { x: aim.x, y: aim.y });
    if (degrees) this.#table.send("turn", { degrees: degrees % 360 });
  }

  #follow() {
    const { task, view } = this.#table;
    if (task !== this.#task) {
      [this.#task, this.#asked, this.#tapped, this.#aim] = [task, {}, null, null];
      if (task === "wait") this.stopTurning();
    }
    if (view?.move?.hinted) this.#aim = null;
    for (const [key, value] of Object.entries(this.#asked)) {
      if (view.move?.[key] === value) delete this.#asked[key];
    }
  }
}
