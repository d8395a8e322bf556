// What follows when the player's name changes.

import { server } from "../../net/connection.js";
import { recall, remember } from "../../ui/storage.js";

export function followName() {
  server.addEventListener("identity", renamePasskeys);
  server.addEventListener("named", async () => (await import("../clubs/namesake.js")).checkMyClubs());
}

/** A passkey keeps the name that it was made with, until the browser is told another. */
function renamePasskeys() {
  const { id, name } = server.player;
  const passkeys = /** @type {any} */ (window.PublicKeyCredential);
  if (!passkeys?.signalCurrentUserDetails || recall("passkeyName") === id + name) return;
  remember("passkeyName", id + name);
  const userId = btoa(id).replaceAll("+", "-").replaceAll("/", "_");
  // At a bare address it is refused, and there is no passkey to rename.
  passkeys.signalCurrentUserDetails({ rpId: location.hostname, userId, name, displayName: name }).catch(() => {});
}
