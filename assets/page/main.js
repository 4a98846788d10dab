import { Hold } from "./hand/hold.js";
import { listenToKeys } from "./hand/keys.js";
import { Mouse } from "./hand/mouse.js";
import { Moves } from "./hand/moves.js";
import { Touch } from "./hand/touch.js";
import { keepHostKey } from "./link/identity.js";
import { Stage } from "./stage/stage.js";
import { Table } from "./table.js";
import { callForAttention } from "./ui/attention.js";
import { showCaptions } from "./ui/captions.js";
import { showDesk } from "./ui/desk.js";
import { byId } from "./ui/dom.js";
import { Ending } from "./ui/ending.js";
import { showLobby } from "./ui/lobby.js";
import { Menu } from "./ui/menu.js";
import { showNotices } from "./ui/notices.js";
import { showPad } from "./ui/pad.js";
import { Reactions } from "./ui/reactions.js";
import { showScreens } from "./ui/screens.js";
import { showSeats } from "./ui/seats.js";
import { Sheet } from "./ui/sheet.js";
import { Sound } from "./ui/sound.js";
import { showTray } from "./ui/tray.js";

function layTable(stage) {
  for (const [name, colour] of Object.entries(stage.manifest.colours.theme)) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  const table = new Table(stage);
  const hold = new Hold(table);
  const moves = new Moves(table, hold);
  const touch = new Touch(table, hold, moves);
  const mouse = new Mouse(table, hold, moves);
  const sound = new Sound(table);
  const sheet = new Sheet(table);
  const menu = new Menu(table, sheet, sound);
  const reactions = new Reactions(table);
  const ending = new Ending(table, menu, sound);
  showLobby(table);
  showSeats(table);
  showCaptions(table);
  showDesk(table, moves, menu);
  showTray(table, moves);
  showPad(table, touch, mouse);
  showNotices(table, hold);
  showScreens(table, ending);
  callForAttention(table);
  listenToKeys({ table, hold, moves, sheet, menu, reactions, ending, sound });
  // The host's link, opened in a tab that already shows the table, changes only the fragment.
  addEventListener("hashchange", () => keepHostKey() && table.connection.join());
  table.connection.join();
  return table;
}

keepHostKey();
export const ready = Stage.load(byId("stage")).then(layTable);
