const RETRY_MS = 3000;
const BLUR = 1.15; // A sprite may be shown this much larger than it was drawn.

export const artUrl = (name) => new URL(`../art/${name}`, import.meta.url).href;

/** The host's pictures, each fetched when it is first wanted. */
export class Pictures {
  #loaded = new Map();
  #loading = new Map();
  #onLoad;

  constructor(onLoad) {
    this.#onLoad = onLoad;
  }

  /** Null until it has come. */
  get(name) {
    this.load(name);
    return this.#loaded.get(name) ?? null;
  }

  /** Resolves even if the picture does not come, in which case it is fetched again when it is next wanted. */
  load(name) {
    if (!this.#loading.has(name)) this.#loading.set(name, this.#fetch(name));
    return this.#loading.get(name);
  }

  /** Of a sprite's pictures that have come, the best for so many pixels a unit: `{image, size}`, or null. */
  best(sprite, pixels) {
    const wanted = sizeFor(sprite, pixels);
    this.load(sprite.sizes[wanted][0]);
    const has = ([name]) => this.#loaded.has(name);
    const found = sprite.sizes.slice(wanted).find(has) ?? sprite.sizes.filter(has).pop();
    return found ? { image: this.#loaded.get(found[0]), size: found[1] } : null;
  }

  loadSprite(sprite, pixels) {
    return this.load(sprite.sizes[sizeFor(sprite, pixels)][0]);
  }

  async #fetch(name) {
    const image = new Image();
    image.src = artUrl(name);
    try {
      await image.decode();
      this.#loaded.set(name, image);
      this.#onLoad();
    } catch {
      setTimeout(() => {
        this.#loading.delete(name);
        this.#onLoad();
      }, RETRY_MS);
    }
  }
}

function sizeFor({ sizes }, pixels) {
  const index = sizes.findIndex(([, size]) => BLUR * size >= pixels);
  return index < 0 ? sizes.length - 1 : index;
}
