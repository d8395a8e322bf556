// Passkeys, where the browser and the site's address allow them.

import { server } from "../../net/connection.js";
import { t } from "../../ui/language.js";
import { toast } from "../../ui/notices.js";

/** A passkey belongs to a host's name, so a bare address cannot have one. */
export const hasPasskeys = () =>
  Boolean(window.PublicKeyCredential?.parseCreationOptionsFromJSON) && !/^[\d.]+$|:/.test(location.hostname);

/** Null if the player or the browser said no. @param {Promise<Credential | null>} asking */
async function answerTo(asking) {
  try {
    return /** @type {any} */ (await asking).toJSON();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    toast(error.name === "InvalidStateError" ? t("This device has your passkey already.") : t("No passkey was used."));
    return null;
  }
}

/** Returns whether one was made. */
export async function addPasskey() {
  const { options } = await server.ask("passkey_begin", { purpose: "add" });
  const publicKey = PublicKeyCredential.parseCreationOptionsFromJSON(/** @type {any} */ (options));
  const credential = await answerTo(navigator.credentials.create({ publicKey }));
  if (!credential) return false;
  await server.ask("passkey_add", { credential });
  toast(t("Saved. Your passkey signs you in on any device."));
  return true;
}

/** Returns a code to sign in with, if a passkey was given. */
export async function codeByPasskey() {
  const { options } = await server.ask("passkey_begin", { purpose: "sign_in" });
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON(/** @type {any} */ (options));
  const credential = await answerTo(navigator.credentials.get({ publicKey }));
  return credential ? (await server.ask("passkey_sign_in", { credential })).code : null;
}
