// What a stranger sees at a club's link. A member on a new device must not become a second player.

import { server } from "../../net/connection.js";
import { button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { counted } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { showPage } from "../../ui/page.js";
import { nameOffer } from "../accounts/name-offer.js";

/**
 * @import { Club } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {string} text */
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** @param {Scope} scope @param {Club} club @param {() => void} onJoined */
export function invitation(scope, club, onJoined) {
  const offer = nameOffer(scope);
  const signIn = `/recover?then=/club/${club.club}`;
  const join = () => scope.ask("club_join", { club: club.club }).then(onJoined);

  async function askThenJoin() {
    const mine = folded(offer?.querySelector("input")?.value || server.player.name);
    const { members } = await scope.ask("club", { club: club.club });
    const namesake = members.find((member) => member.id !== server.player.id && folded(member.name) === mine);
    if (!namesake) return join();
    sheet(
      t("Already a member?"),
      h(
        "p",
        {},
        t("{name} is in this club already. If that is you, sign in, and keep your streak and your points.", {
          name: namesake.name,
        }),
      ),
      button(t("Yes, that’s me"), signIn, { kind: "primary" }),
      button(t("No, I’m new here"), join),
    );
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
      h("p", "quiet small", t("Already a member?"), " ", h("a", { href: signIn }, t("Sign in"))),
    ),
  );
}
