import { byId, element, fill, setText, withNames } from "./dom.js";

const RIVAL_MS = 1300;
const LONG_LINE = 30; // letters

/** The words over the table: the prompt, a remark, praise, and the cry of ARCH RIVAL. */
export function showCaptions(table) {
  table.onView((view) => {
    if (view.phase === "lobby") return;
    const { line, remark, tone, by_rival } = view.prompt;
    fill(byId("line"), line, () => withNames(line, view.seats));
    byId("prompt").classList.toggle("by-rival", by_rival);
    byId("prompt").classList.toggle("long", line.length > LONG_LINE);
    setText(byId("title"), view.title);
    byId("words").classList.toggle("remarked", remark !== "");
    byId("remark").dataset.tone = tone;
    fill(byId("remark"), remark, () => remark && element("span", {}, withNames(remark, view.seats)));
    fill(byId("praise"), view.praise, () => view.praise && element("span", {}, view.praise));
  });
  table.on("event", (kind) => {
    if (kind !== "rival") return;
    byId("rival").hidden = false;
    setTimeout(() => {
      byId("rival").hidden = true;
    }, RIVAL_MS);
  });
}
