// What a stranger sees at a club's link.

import { button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { counted } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { showPage } from "../../ui/page.js";
import { nameOffer } from "../accounts/name-offer.js";
import { askIfNamesake, signInLink } from "./namesake.js";

/**
 * @import { Club } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Scope} scope @param {Club} club @param {() => void} onJoined */
export function invitation(scope, club, onJoined) {
  const offer = nameOffer(scope, askThenJoin);
  const join = () => scope.ask("club_join", { club: club.club }).then(onJoined);

  async function askThenJoin() {
    if (offer && !(await offer.insist())) return;
    if (!askIfNamesake(await scope.ask("club", { club: club.club }), join)) await join();
  }

  showPage(
    club.name,
    h(
      "div",
      "empty",
      fan("JC QC KC"),
      h("p", "eyebrow", `${t("Club")} · ${counted.members(club.members.length)}`),
      h("h1", {}, name(club.name)),
      h("p", {}, t("Play one game of solitaire a day, and see how the others did.")),
      h("div", "stack", offer, button(t("Join the club"), askThenJoin, { kind: "primary large", icon: "people" })),
      h("p", "quiet small", t("Already a member?"), " ", h("a", { href: signInLink(club) }, t("Sign in"))),
    ),
  );
}
