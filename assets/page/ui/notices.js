import { button, byId, element, fill, withNames } from "./dom.js";

const TOAST_MS = 3000;
const TAKE_HOLD = {
  touch: "Touch to take hold again",
  mouse: "Click to take hold again",
  keys: "Press Enter to take hold again",
};

const TROUBLES = {
  gone: {
    title: "This table is gone",
    text: "Ask the host for a new link. If they resume this table, the page comes back by itself.",
  },
  blocked: {
    title: "The game cannot get through",
    text: "The page is served, but its WebSocket is refused. The host’s proxy must pass WebSockets on, and the host must set ",
    flag: "--public-url",
  },
};

/** Says why the game stands still, and what can be done about it. Also shows the host's refusals. */
export function showNotices(table, hold) {
  table.on("change", () => {
    const notice = table.online ? atTable(table, hold) : offline(table);
    const box = byId("notice");
    box.hidden = !notice;
    document.body.dataset.notice = notice?.kind ?? "";
    box.className = table.online ? "" : "blocking";
    fill(box.lastElementChild, notice, () => notice && card(notice, table.view?.seats ?? []));
  });
  let timer = 0;
  const toast = (text) => {
    byId("toast").replaceChildren(element("span", {}, withNames(text, table.view?.seats ?? [])));
    clearTimeout(timer);
    timer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
  };
  table.on("refused", toast);
  let seated = false;
  table.onView(() => {
    if (seated && table.seat === null) toast("Your seat has been freed. You are watching now.");
    seated = table.seat !== null;
  });
}

function card({ title, text, flag, label, act, busy }, seats) {
  return [
    element(busy ? "h2.busy" : "h2", {}, withNames(title, seats)),
    text && element("p.muted", {}, text, flag && element("b", {}, flag)),
    label && button(label, act, ".primary"),
  ];
}

function offline({ connection, seat }) {
  const { state: kind, farewell: text, trouble } = connection;
  if (TROUBLES[trouble]) return { kind: trouble, ...TROUBLES[trouble] };
  const unanswered = trouble && "The host does not answer. Check your network, or ask them if the table is still open.";
  const act = () => connection.join();
  const kept = seat === null ? "" : "Your seat is kept, and the game waits for your move.";
  const notices = {
    connecting: { title: "Connecting…", text: unanswered, busy: true },
    reconnecting: { title: "Reconnecting…", text: unanswered || kept, busy: true },
    closed: { title: "The table is closed", text: "If the host opens it again, this page comes back by itself." },
    taken_over: { title: "Another tab has taken over", text, label: "Play here", act },
    reload: { title: "This page is out of date", text, label: "Reload", act: () => location.reload() },
    full: { title: "The table is full", text, label: "Try again", act },
  };
  return { kind, ...(notices[kind] ?? { title: "Disconnected", text, label: "Join again", act }) };
}

function atTable(table, hold) {
  const { view, seat } = table;
  if (view.phase !== "play") return null;
  if (view.seats[seat]?.presence === "stand_in") {
    return {
      kind: "stand_in",
      title: "A bot is standing in for you",
      label: "I’m back",
      act: () => table.send("back"),
    };
  }
  if (table.connection.silent && (hold.active || hold.interrupted)) {
    return { kind: "silent", title: "The host is not answering", text: "Hold still. Your piece is safe." };
  }
  if (hold.interrupted) {
    return { kind: "take_hold", title: TAKE_HOLD[table.input], text: "Time stands still, and your piece is safe." };
  }
  const awaited = view.stopped_for ?? view.turn.decider;
  return awaited === null || awaited === seat ? null : waiting(table, awaited);
}

function waiting(table, seat) {
  const { name, presence, may_stand_in } = table.view.seats[seat];
  const stopped = table.view.stopped_for === seat;
  if (!stopped && !may_stand_in) return null;
  const mayAsk = may_stand_in && (table.seat !== null || table.view.you.host);
  const why = {
    open: "Anyone with the link can take it.",
    away: may_stand_in ? "They have been away for a minute." : "After a minute away, a bot can stand in.",
    here: stopped ? "Time stands still until they take hold again." : "They have not moved for a minute.",
  };
  return {
    kind: presence === "here" && !may_stand_in ? "hiccup" : "waiting",
    seat,
    title: presence === "open" ? `${name}’s seat is free` : `Waiting for ${name}`,
    text: why[presence],
    label: mayAsk && "Let a bot stand in",
    act: () => table.send("stand_in", { seat }),
  };
}
