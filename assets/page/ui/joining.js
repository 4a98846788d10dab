import { inBrowser } from "../link/storage.js";
import { button, element } from "./dom.js";

const LONGEST_NAME = 20;

export function nameForm(table) {
  const name = element("input", {
    "aria-label": "Your name",
    placeholder: "Your name",
    value: inBrowser.get("name") ?? "",
    maxlength: LONGEST_NAME,
    dir: "auto",
    autocomplete: "nickname",
    autocapitalize: "words",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    table.send("sit", { name: inBrowser.set("name", name.value.trim()) });
    if (name.value.trim()) name.blur(); // which puts a phone's keyboard away
  };
  return element("form.name", { onsubmit }, name, element("button.primary", { type: "submit" }, "Take a seat"));
}

/** The link and its code, for passing on. */
export function invitation(link) {
  const address = element("p.link", {}, link);
  const copy = button("Copy link", async () => {
    copy.textContent = (await copied(link, address)) ? "Copied" : "Copy it from above";
  });
  const code = element("img", { src: "qr.svg", alt: "The link as a QR code" });
  return element("div.invitation", {}, code, element("div", {}, element("b", {}, "Scan to join"), address, copy));
}

async function copied(text, shownIn) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain http has no navigator.clipboard.
    getSelection().selectAllChildren(shownIn);
    return document.execCommand("copy");
  }
}
