import { byId, element, fill } from "./dom.js";
import { bubble, face, faceUrl, seatColour } from "./faces.js";

const ABSENCES = { open: "free", away: "away", stand_in: "bot plays" };
const MOST_NAMED = 3; // on a small screen
const MOST_PIPS = 3;

/** Who sits at the table and whose turn it is, with the clock and the misses. */
export function showSeats(table) {
  table.onView((view) => {
    if (view.phase === "lobby") return;
    const list = byId("seats");
    list.dataset.count = view.seats.length;
    list.classList.toggle("many", view.seats.length > MOST_NAMED);
    list.classList.toggle(
      "talking",
      view.seats.some((seat) => seat.reaction),
    );
    fill(list, view.seats.length, () => view.seats.map((_, seat) => emptySeat(table, seat)));
    for (const [seat, item] of [...list.children].entries()) showSeat(table, item, seat);
    showClock(view.clock);
    showMisses(view.turn);
  });
}

function emptySeat(table, seat) {
  const pips = element("span.pips", { "aria-hidden": "true" });
  const parts = [face(table.view, seat), element("span.who", {}), element("span.said", {}), pips];
  return element("li.seat", { "--seat": seatColour(table, seat) }, parts);
}

function showSeat({ view, seat: own }, item, seat) {
  const [picture, who, said, pips] = item.children;
  const { name, presence, reaction } = view.seats[seat];
  const { mover, decider } = view.turn;
  const atRisk = seat === mover && decider !== null && decider !== seat;
  const note =
    ABSENCES[presence] ?? (atRisk ? "at risk" : [seat === own && "you", view.scores[seat]].filter(Boolean).join(" · "));
  item.dataset.presence = presence;
  item.classList.toggle("acting", seat === decider);
  item.classList.toggle("at-risk", atRisk);
  item.classList.toggle("own", seat === own);
  if (picture.getAttribute("src") !== faceUrl(view, seat)) picture.src = faceUrl(view, seat);
  fill(who, [name, note], () => [element("bdi", {}, name), note && element("small", {}, note)]);
  fill(said, reaction, () => bubble(reaction));
  const falls = view.falls[seat];
  fill(pips, falls, () => (falls > MOST_PIPS ? element("b", {}, `${falls}`) : Array.from({ length: falls }, pip)));
}

const pip = () => element("i", {});

function showClock(clock) {
  byId("clock").hidden = !clock;
  if (!clock) return;
  byId("clock").classList.toggle("hurry", clock.hurry);
  byId("seconds").textContent = clock.left_s;
  byId("time-bar").style.transform = `scaleX(${clock.left_s / clock.full_s})`;
}

function showMisses({ misses, misses_allowed: allowed }) {
  const box = byId("misses");
  const count = misses > allowed ? misses - allowed : misses; // A neighbour who takes over starts afresh.
  box.hidden = !misses;
  box.setAttribute("aria-label", `Misses: ${count} of ${allowed}`);
  fill(box, [count, allowed], () => [
    element("small", {}, "Misses"),
    element("b", {}, element("em", {}, "×".repeat(count)), "·".repeat(Math.max(allowed - count, 0))),
  ]);
}
