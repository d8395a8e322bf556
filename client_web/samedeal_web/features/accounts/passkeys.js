// Passkeys, where the browser and the site's address allow them.

import { server } from "../../net/connection.js";
import { t } from "../../ui/language.js";
import { toast } from "../../ui/notices.js";
import { address } from "../../ui/site.js";

const LIBRARY = "/static/vendor/simplewebauthn-browser.js";

/** A passkey belongs to a host's name, so a bare address cannot have one. */
export const hasPasskeys = () => "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);

/** @param {boolean} isSynced @param {boolean} hasCode */
export function whatItDoes(isSynced, hasCode) {
  if (isSynced) return t("Your passkey signs you in on any device.");
  const limit = t("Your passkey may work only on the device that made it.");
  return hasCode ? limit : `${limit} ${t("Make a recovery code too.")}`;
}

/** Returns the browser's credential, or null if the player or the browser said no. @param {"add" | "sign_in"} purpose */
async function prompt(purpose) {
  const loading = import(address(LIBRARY)).catch(console.warn);
  const { options } = await server.ask("passkey_begin", { purpose });
  await loading;
  try {
    const { startRegistration, startAuthentication } = Reflect.get(window, "SimpleWebAuthnBrowser");
    return await (purpose === "add" ? startRegistration : startAuthentication)({ optionsJSON: options });
  } catch (error) {
    const isKnown = error instanceof Error && error.name === "InvalidStateError";
    toast(isKnown ? t("This device has your passkey already.") : t("No passkey was used."));
    return null;
  }
}

export async function addPasskey() {
  const [before, credential] = await Promise.all([server.ask("account", {}), prompt("add")]);
  if (!credential) return;
  const account = await server.ask("passkey_add", { credential });
  toast(whatItDoes(account.passkeys_synced > before.passkeys_synced, Boolean(account.recovery_made_at)));
}

/** Returns a code to sign in with, if a passkey was given. */
export async function codeByPasskey() {
  const credential = await prompt("sign_in");
  return credential ? (await server.ask("passkey_sign_in", { credential })).code : null;
}
