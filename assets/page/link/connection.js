import { hello } from "./identity.js";

const DEAD_MS = 5000;
const SILENT_MS = 1300; // The host sends a beat at least every second.
const RETRY_MS = [100, 400, 1000, 2000];
const UNREMARKED_FAILURES = 2;

/**
 * The line to the host, which mends itself. Its `state` is connecting, open, reconnecting, or the reason of a farewell.
 * The `listener` hears `view(message, first)`, `refused(text)` and `state()`.
 */
export class Connection {
  state = "connecting";
  farewell = "";
  /** Nothing has come for so long that a hold cannot be trusted. */
  silent = false;
  /** Why it fails again and again: the table is `gone`, the socket is `blocked`, or the host is `unreachable`. */
  trouble = null;
  #listener;
  #socket = null;
  #heardAt = 0;
  #failures = 0;
  #again = false;
  #retry = 0;
  #inquiry = null;
  #pageServed = false;

  constructor(listener) {
    this.#listener = listener;
    setInterval(() => {
      if (this.#socket && this.#silentMs > DEAD_MS) this.#lose();
      else if (this.state === "open" && this.#silentMs > SILENT_MS) this.#setSilent(true);
    }, 200);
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
    if (this.#socket && this.#silentMs < SILENT_MS) return;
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
    this.#inquiry?.abort();
    [this.#inquiry, this.#pageServed, this.trouble] = [null, false, null];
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
    this.#setSilent(false);
  }

  #setSilent(silent) {
    if (silent === this.silent) return;
    this.silent = silent;
    this.#listener.state();
  }

  /** A browser does not tell why a socket failed, but the page's own address does. */
  async #inquire() {
    this.#inquiry?.abort();
    this.#inquiry = new AbortController();
    const { signal } = this.#inquiry;
    const answer = await fetch(location.pathname, { method: "HEAD", cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    // A host may have come back just now, so a socket is blocked only if it failed between two good answers.
    if (answer?.ok) this.trouble = this.#pageServed ? "blocked" : null;
    else this.trouble = answer?.status === 404 ? "gone" : "unreachable";
    this.#pageServed = Boolean(answer?.ok);
    this.#listener.state();
  }

  #lose() {
    this.#hangUp();
    if (!this.#keepsTrying) return;
    this.#retry = setTimeout(() => this.#open(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
    if (this.#failures > UNREMARKED_FAILURES) this.#inquire();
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
