const PATHS = {
  menu: "M5 7h14M5 12h14M5 17h14",
  close: "M6 6l12 12M18 6L6 18",
  react: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM9 10c1 3 5 3 6 0",
  "turn-left": "M5 9a7.5 7.5 0 1 1 .5 7M4.5 4v5.5H10",
  "turn-right": "M19 9a7.5 7.5 0 1 0-.5 7M19.5 4v5.5H14",
  down: "M6 6l6 6 6-6M6 13l6 6 6-6",
  up: "M6 18l6-6 6 6M6 11l6-6 6 6",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  tick: "M5 13l5 5 9-11",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
