// This browser's subscription to reminders.

import { server } from "../../net/connection.js";
import { LANGUAGE, t } from "../../ui/language.js";
import { toast } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";

/** @import { AskPushSubscription } from "../../protocol" */

/** Browsers have neither over plain HTTP. */
export const canPush = () => "serviceWorker" in navigator && Boolean(window.PushManager && window.Notification);

/** An iPhone gives them only to a site that is on its home screen. Only its Safari has `standalone`. */
export const needsHomeScreen = () =>
  !canPush() && isSecureContext && navigator.maxTouchPoints > 0 && Reflect.get(navigator, "standalone") === false;

export const HOME_SCREEN = t(
  "On an iPhone or iPad, first put this site on your home screen: tap Share, then Add to Home Screen. Open it from there, and sign in if it asks.",
);

export const isBlocked = () => Notification.permission === "denied";

const manager = async () => (await navigator.serviceWorker.ready).pushManager;

export const subscription = async () =>
  Notification.permission === "granted" ? (await manager()).getSubscription() : null;

const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** What the server has been told. @param {PushSubscription} mine */
const facts = (mine) => [mine.endpoint, server.player.id, server.token.slice(-6), LANGUAGE, timeZone()].join(" ");

/** @param {PushSubscription} mine */
async function tellServer(mine) {
  const subscription = /** @type {AskPushSubscription} */ (mine.toJSON());
  await server.ask("push_subscribe", { subscription, time_zone: timeZone() });
  remember("pushed", facts(mine));
}

/** Call it in a tap, before anything is awaited, or the browser will not ask. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  const { key } = await server.ask("push_key", {});
  await (await subscription())?.unsubscribe(); // It may be for the key of an earlier site at this address.
  const mine = await (await manager())
    .subscribe({ userVisibleOnly: true, applicationServerKey: key })
    .catch(() => null);
  if (mine) await tellServer(mine);
  toast(mine ? t("Reminders are on.") : t("This browser could not turn reminders on."));
  return Boolean(mine);
}

export async function turnOff() {
  const mine = await subscription();
  if (mine) await server.ask("push_unsubscribe", { endpoint: mine.endpoint });
  await mine?.unsubscribe();
  remember("pushed", null);
}

/** Follows a change of language, zone or endpoint. Another player on this browser has to ask for their own. */
export async function keepSubscription(evenIfTold = false) {
  const [mine, told] = [canPush() && (await subscription()), recall("pushed")];
  if (!mine || (told === facts(mine) && !evenIfTold)) return;
  await (told?.split(" ")[1] === server.player.id ? tellServer(mine) : turnOff());
}
