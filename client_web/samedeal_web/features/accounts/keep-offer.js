// Once a streak is worth keeping, the one offer to make its player safe from a cleared browser.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { panel } from "../../ui/page.js";
import { recall, remember } from "../../ui/storage.js";
import { addPasskey, hasPasskeys } from "./passkeys.js";
import { recoverySheet } from "./recovery.js";

/** @import { Home } from "../../protocol" */

const WORTH_KEEPING = 3; // days

/** It stays for the day on which it was first shown, unless it is answered. @param {Home} home @param {() => unknown} redraw */
export function keepOffer({ is_safe, played_streak, date }, redraw) {
  if (is_safe || played_streak < WORTH_KEEPING || (recall("keepOffered") ?? date) !== date) return null;
  remember("keepOffered", date);

  async function byPasskey() {
    remember("passkeyTried", "on"); // If the offer is still needed afterwards, it is of a code.
    await addPasskey();
    redraw();
  }

  async function byCode() {
    recoverySheet((await server.ask("recovery_code", {})).code);
    redraw();
  }

  function decline() {
    remember("keepOffered", "declined");
    redraw();
  }

  const accept =
    hasPasskeys() && !recall("passkeyTried")
      ? button(t("Make a passkey"), byPasskey, { kind: "primary", icon: "key" })
      : button(t("Make a code"), byCode, { kind: "primary", icon: "key" });
  return panel(
    t("Keep your streak safe"),
    h("p", "quiet", t("If this browser is cleared, or you change phones, you can then come back as yourself.")),
    h("div", "row", accept, button(t("No thanks"), decline)),
  );
}
