/** Making and changing elements. Text only ever becomes text nodes, so nothing that a guest types can be markup. */

export const byId = (id) => document.getElementById(id);

/** `kind` is a tag with any classes, such as "p.muted". Children that are false or null are left out. */
export function element(kind, attributes, ...children) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) made.style.setProperty(name, value);
    else if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...present(children));
  return made;
}

const present = (children) => children.flat().filter(Boolean);

export function button(label, onclick, kind = "", attributes = {}) {
  return element(`button${kind}`, { type: "button", onclick, ...attributes }, label);
}

const shown = new WeakMap();

/** Fills an element afresh, but only if what it is made `from` has changed. The keyboard's focus keeps its place. */
export function fill(parent, from, make) {
  const text = JSON.stringify(from);
  if (shown.get(parent) === text) return false;
  shown.set(parent, text);
  const focused = focusable(parent).indexOf(document.activeElement);
  parent.replaceChildren(...present([make()]));
  focusable(parent)[focused]?.focus();
  return true;
}

export const focusable = (parent) => [...parent.querySelectorAll("button:enabled, input")];

export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Shows an element with this text, or hides it if there is none. */
export function offer(target, text) {
  target.hidden = !text;
  if (text) setText(target, text);
}

/** A sentence of the host's, with each name isolated that might run from right to left. */
export function withNames(text, seats) {
  const names = seats.map((seat) => seat.name).filter((name) => /[^ -~]/.test(name) && text.includes(name));
  if (names.length === 0) return [text];
  const name = names.reduce((longest, each) => (each.length > longest.length ? each : longest));
  return text.split(name).flatMap((part, index) => [index > 0 && element("bdi", {}, name), ...withNames(part, seats)]);
}

/** A browser gives no click for a second finger, and the first may be steering a piece. */
export function onPress(target, press) {
  target.addEventListener("click", press);
  target.addEventListener("touchend", (event) => {
    const { clientX, clientY } = event.changedTouches[0];
    if (event.touches.length === 0 || !target.contains(document.elementFromPoint(clientX, clientY))) return;
    event.preventDefault();
    target.click();
  });
}
