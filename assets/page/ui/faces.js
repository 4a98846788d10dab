import { element } from "./dom.js";

export function seatColour(table, seat) {
  const { seats } = table.stage.manifest.colours;
  return seats[seat % seats.length];
}

export function faceUrl(view, seat) {
  return `art/face-${view.seats[seat].face}-${seat}-${view.moods?.[seat] ?? "calm"}.png`;
}

export function face(view, seat) {
  return element("img.face", { src: faceUrl(view, seat), alt: "", draggable: "false" });
}

export function bubble(reaction) {
  return reaction && element("span.bubble", { role: "status" }, reaction);
}
