import { button, byId, element, fill, setText } from "./dom.js";
import { bubble, face, seatColour } from "./faces.js";
import { invitation, nameForm } from "./joining.js";

/** Before the first game: who has joined, and the way in. */
export function showLobby(table) {
  let watching = false;
  const watch = (wish) => () => {
    watching = wish;
    table.changed();
  };
  table.onView((view) => {
    if (view.phase !== "lobby") return;
    const joining = table.maySit && !watching;
    const open = view.seats.filter((seat) => seat.presence === "open").length;
    const mayStart = view.you.host && view.may_start;
    setText(byId("lobby-line"), joining ? "Join the table" : `Waiting for ${open} more`);
    setText(byId("terms"), view.terms + (view.watchers.count > 1 ? ` · ${view.watchers.count} looking on` : ""));
    byId("guests").classList.toggle("many", view.seats.length > 4);
    fill(byId("guests"), [view.seats, table.seat], () => view.seats.map((_, seat) => guest(table, seat)));
    const ways = byId("lobby-ways");
    // The form is made apart from the rest, so that nothing wipes a name as it is typed.
    fill(ways, joining, () => [joining ? nameForm(table) : invitation(view.link), element("div.row", {})]);
    fill(ways.lastChild, [table.maySit, mayStart], () => [
      table.maySit && (joining ? button("Just watch", watch(true), ".quiet") : button("Take a seat", watch(false))),
      mayStart && button("Start with those here", () => table.send("start"), joining ? "" : ".primary"),
    ]);
  });
}

function guest(table, seat) {
  const { name, presence, reaction } = table.view.seats[seat];
  const note = seat === table.seat ? "you" : presence === "away" && "away";
  return element(
    "li",
    { "data-presence": presence, "--seat": seatColour(table, seat) },
    presence === "open" ? element("span.vacant", {}, `${seat + 1}`) : face(table.view, seat),
    element("bdi", {}, name || "Free seat"),
    note && element("small", {}, note),
    bubble(reaction),
  );
}
