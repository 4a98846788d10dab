import { inBrowser, inTab } from "./storage.js";

const SECRET = `secret ${location.pathname}`;
const HOST_KEY = `host ${location.pathname}`;
const TOKEN = /^[\w-]{22,64}$/;

function randomToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Takes the host's key out of the address bar, from where it might be passed on. Says whether there was one. */
export function keepHostKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("host");
  if (key === null) return false;
  history.replaceState(null, "", location.pathname);
  if (TOKEN.test(key)) inTab.set(HOST_KEY, key);
  return true;
}

const tab = randomToken();

/** `again` says that the page comes back by itself, and so must not take the seat from another tab. */
export function hello(again) {
  const kept = inBrowser.get(SECRET);
  return {
    type: "hello",
    version: document.querySelector("meta[name=version]").content,
    secret: TOKEN.test(kept ?? "") ? kept : inBrowser.set(SECRET, randomToken()),
    tab,
    again,
    host_key: inTab.get(HOST_KEY),
  };
}
