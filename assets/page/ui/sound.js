import { inBrowser } from "../link/storage.js";

const MOST_VOICES = 24;

/** Plays the host's waveforms. A browser allows that only after a gesture. */
export class Sound {
  muted = inBrowser.get("muted") === "yes";
  #table;
  #context = null;
  #waves = new Map();
  #voices = 0;

  constructor(table) {
    this.#table = table;
    for (const type of ["pointerup", "touchend", "click", "keydown"])
      addEventListener(type, () => this.#unlock(), true);
    addEventListener("click", (event) => event.target.closest("button") && this.play("button"), true);
    table.on("event", (kind, loudness, pitch) => this.play(kind, loudness, pitch));
  }

  toggle() {
    this.muted = !this.muted;
    inBrowser.set("muted", this.muted ? "yes" : "no");
    this.#unlock();
    this.#table.changed();
  }

  play(kind, loudness = 0.6, pitch = 1) {
    const [context, buffer] = [this.#context, this.#waves.get(kind)];
    if (this.muted || !buffer || context.state !== "running" || this.#voices >= MOST_VOICES) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: pitch });
    source.connect(new GainNode(context, { gain: loudness })).connect(context.destination);
    source.onended = () => this.#voices--;
    this.#voices++;
    source.start();
  }

  #unlock() {
    if (this.muted || !window.AudioContext) return;
    if (!this.#context) {
      this.#context = new AudioContext();
      this.#load();
    }
    // A phone suspends it again whenever it is locked.
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  async #load() {
    for (const kind of this.#table.stage.manifest.sounds) {
      try {
        const response = await fetch(`art/sound-${kind}.wav`);
        this.#waves.set(kind, await this.#context.decodeAudioData(await response.arrayBuffer()));
      } catch {
        // The game can be played without it.
      }
    }
  }
}
