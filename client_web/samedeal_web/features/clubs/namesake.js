// A member on a new device must not become a second player, so a name that a member has is asked about.

import { server } from "../../net/connection.js";
import { button, h } from "../../ui/dom.js";
import { asItLooks } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { closeSheets, sheet } from "../../ui/notices.js";

/** @import { Club } from "../../protocol" */

/** @param {Club} club */
export const signInLink = (club) => `/recover?then=/club/${club.club}`;

/** Returns false if no other member has my name. @param {Club} club @param {() => unknown} ifNew */
export function askIfNamesake(club, ifNew) {
  const { id, name } = server.player;
  const namesake = club.members.find((member) => member.id !== id && asItLooks(member.name) === asItLooks(name));
  if (!namesake) return false;

  const isMember = club.members.some((member) => member.id === id);
  const text = t("{name} is in this club already. If that is you, sign in, and keep your streak and your points.", {
    name: namesake.name,
  });
  sheet(
    t("Already a member?"),
    h("p", "eyebrow", club.name),
    h("p", {}, text),
    button(t("Yes, that’s me"), signInLink(club) + (isMember ? "&leave" : ""), { kind: "primary" }),
    button(t("No, I’m new here"), ifNew),
  );
  return true;
}

/** For someone who chooses their name after joining. */
export async function checkMyClubs() {
  for (const { club } of (await server.ask("home", {})).clubs)
    if (askIfNamesake(await server.ask("club", { club }), closeSheets)) return;
}
