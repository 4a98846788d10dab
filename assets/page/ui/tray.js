import { button, byId, element, fill } from "./dom.js";

const picture = (name) => element("img", { src: `art/${name}.png`, alt: "", draggable: "false" });

/** The tray holds the pieces, or the colours to be named. */
export function showTray(table, moves) {
  table.onView((view) => {
    if (view.phase === "lobby") return;
    const [tray, { task }] = [byId("tray"), table];
    const naming = task === "colour";
    const picking = task === "take" || task === "aim";
    tray.hidden = task === "hold" || (view.turn.removal && !naming);
    tray.className = naming ? "colours" : "pieces";
    if (naming) fill(tray, view.move.colours, () => view.move.colours.map((colour) => swatch(table, moves, colour)));
    else fill(tray, view.tray, () => view.tray.map((slot, kind) => well(table, moves, slot, kind)));
    const chosen = naming ? view.move.colours.indexOf(view.move.colour) : picking ? view.move.kind : null;
    for (const [index, slot] of [...tray.children].entries()) {
      slot.setAttribute("aria-pressed", index === chosen);
      slot.disabled = !naming && !(picking && view.tray[index].count);
    }
  });
}

function well(table, moves, { piece, count }, kind) {
  const { name, weights } = table.stage.manifest.kinds[kind];
  const marks = Array.from({ length: count ? weights : 0 }, () => element("i", {}));
  const parts = [picture(`kind-${kind}`), element("b", {}, `${count}`), element("span", {}, marks)];
  return button(parts, () => moves.pick(piece), count ? ".well" : ".well.empty", {
    "aria-label": `${name}, ${count} left`,
  });
}

function swatch(table, moves, colour) {
  const press = () => (table.input === "touch" ? moves.tapColour(colour) : moves.name(colour));
  return button(picture(`symbol-${colour}`), press, ".swatch", {
    "aria-label": colour,
    "--fill": table.stage.manifest.colours.paints[colour],
    onpointermove: (event) => event.pointerType === "mouse" && moves.markColour(colour),
  });
}
