import { hello } from "./identity.js";

const DEAD_MS = 5000;
const DOUBTFUL_MS = 1500; // The host sends a beat every second.
const RETRY_MS = [100, 400, 1000, 2000];

/**
 * The line to the host, which mends itself. Its `state` is connecting, open, reconnecting, or the reason of a farewell.
 * The `listener` hears `view(message, first)`, `refused(text)` and `state()`.
 */
export class Connection {
  state = "connecting";
  farewell = "";
  #listener;
  #socket = null;
  #heardAt = 0;
  #failures = 0;
  #again = false;
  #retry = 0;

  constructor(listener) {
    this.#listener = listener;
    setInterval(() => {
      if (this.#socket && this.#silentMs > DEAD_MS) this.#lose();
    }, 500);
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => this.#check());
  }

  /** At a person's wish, so it takes the seat from any other tab. */
  join() {
    this.#again = false;
    this.#open();
    this.#become("connecting");
  }

  /** Nothing is kept for later, when it might mean something else. */
  send(message) {
    if (this.state === "open" && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  get #silentMs() {
    return performance.now() - this.#heardAt;
  }

  get #keepsTrying() {
    return ["connecting", "open", "reconnecting", "closed"].includes(this.state);
  }

  #check() {
    if (document.hidden || !this.#heardAt || !this.#keepsTrying) return;
    if (this.#socket && this.#silentMs < DOUBTFUL_MS) return;
    this.#open();
    if (this.state === "open") this.#become("reconnecting");
  }

  #open() {
    this.#hangUp();
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#heardAt = performance.now();
    socket.onopen = () => socket.send(JSON.stringify(hello(this.#again)));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
  }

  #hear(message) {
    this.#heardAt = performance.now();
    if (message.type === "beat") {
      this.#socket.send(JSON.stringify(message));
    } else if (message.type === "view") {
      const first = this.state !== "open";
      this.state = "open";
      this.#again = true;
      this.#failures = 0;
      this.#listener.view(message, first);
    } else if (message.type === "refused") {
      this.#listener.refused(message.text);
    } else if (message.type === "bye") {
      this.farewell = message.text;
      this.#become(message.reason);
      this.#lose();
    }
  }

  #lose() {
    this.#hangUp();
    if (!this.#keepsTrying) return;
    this.#retry = setTimeout(() => this.#open(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    if (this.state === "open") this.#become("reconnecting");
  }

  #hangUp() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #become(state) {
    this.state = state;
    this.#listener.state();
  }
}
