/** What the browser remembers. Where it may store nothing, this lasts as long as the page. */
class Store {
  #name;
  #kept = new Map();

  constructor(name) {
    this.#name = name;
  }

  get(key) {
    try {
      return this.#kept.get(key) ?? window[this.#name].getItem(`archsim ${key}`);
    } catch {
      return null;
    }
  }

  set(key, value) {
    this.#kept.set(key, value);
    try {
      window[this.#name].setItem(`archsim ${key}`, value);
    } catch {
      // It is forbidden, or full.
    }
    return value;
  }
}

export const inBrowser = new Store("localStorage");
export const inTab = new Store("sessionStorage");
