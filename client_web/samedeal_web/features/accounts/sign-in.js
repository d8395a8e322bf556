// /link/CODE and /recover: brings a player to this browser.

import { server } from "../../net/connection.js";
import { avatar, button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { textForm } from "../../ui/fields.js";
import { asItLooks } from "../../ui/format.js";
import { listed, rich, t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { showPage } from "../../ui/page.js";
import { address } from "../../ui/site.js";
import { codeByPasskey, hasPasskeys } from "./passkeys.js";

/**
 * @import { Home, Profile } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Home} home @param {Profile} profile @param {boolean} isNamesake */
function whatWouldBeLost({ clubs, dailies, games, races }, { recent, calendar }, isNamesake) {
  const isInDaily = dailies.some((daily) => daily.game?.status === "playing");
  return [
    isInDaily && t("a daily under way"),
    games.length > 0 &&
      t("{count, plural, one {# unfinished game} other {# unfinished games}}", { count: games.length }),
    races.length > 0 && t("a seat in a race"),
    clubs.length > 0 && t("{count, plural, one {# club} other {# clubs}}", { count: clubs.length }),
    recent.length + calendar.length > 0 && t("its results"),
    !server.nameIsGenerated && !isNamesake && t("its name"),
  ].filter((loss) => typeof loss === "string");
}

/** Asks first, so that neither a chat's preview nor a stranger's link signs anybody in. @param {Scope} scope @param {string} code */
export const linkScreen = (scope, code) => offerToSignIn(scope, code, false);

/** @param {Scope} scope @param {string} code @param {boolean} hasChosen They have just picked this player's passkey. */
async function offerToSignIn(scope, code, hasChosen) {
  const { player } = await scope.ask("sign_in", { code, preview: true });
  if (player.id === server.player.id) {
    const text = t("Use the link or the code on another device.");
    return showPage(
      t("Sign in"),
      h(
        "div",
        "empty",
        avatar(player),
        h("h1", {}, t("This is you already")),
        h("p", {}, text),
        button(t("Today’s deals"), "/"),
      ),
    );
  }
  const isNamesake = asItLooks(player.name) === asItLooks(server.player.name);
  const atStake = server.strangerBecause
    ? []
    : whatWouldBeLost(...(await Promise.all([scope.ask("home", {}), scope.ask("profile", {})])), isNamesake);
  const query = new URLSearchParams(location.search);

  async function signIn() {
    const { token } = await scope.ask("sign_in", { code });
    // The player who is left behind had joined that club by mistake, as a second member.
    const club = query.has("leave") && query.get("then")?.split("/")[2];
    if (club && isNamesake) await scope.ask("club_leave", { club }).catch(console.warn);
    await server.become(token);
    location.replace(address(/^\/(admin|club\/\w+)$/.exec(query.get("then") ?? "")?.[0] ?? "/me"));
  }

  if (hasChosen && !atStake.length) return signIn();
  const warning = [
    ...rich("{name} is on this device now, and will be left behind, with {things}.", {
      name: name(server.player.name),
      things: listed(atStake),
    }),
    " ",
    h("a", { href: "/account" }, t("To keep that player too, first make a recovery code.")),
  ];
  showPage(
    t("Sign in"),
    h(
      "div",
      "empty",
      avatar(player),
      h("h1", {}, rich("Play as {name}?", { name: name(player.name) })),
      h("p", {}, t("Their games, streak, ratings and clubs come to this device.")),
      atStake.length > 0 && h("p", "note", warning),
      h(
        "div",
        "stack",
        button(t("Yes, that’s me"), signIn, { kind: "primary large" }),
        button(t("Not now"), () => go("/", { replace: true })),
      ),
    ),
  );
}

/** @param {Scope} scope */
export function recoverScreen(scope) {
  const form = textForm(t("Recovery code"), "", t("Find my player"), (code) => linkScreen(scope, code));
  const text = t(
    "Enter your recovery code. With another device at hand, you can also open My account there and add this one.",
  );

  async function byPasskey() {
    const code = await codeByPasskey();
    if (code) await offerToSignIn(scope, code, true);
  }

  const passkey =
    hasPasskeys() && h("div", "stack", button(t("Use my passkey"), byPasskey, { kind: "primary large", icon: "key" }));
  showPage(
    t("Sign in"),
    h("div", "empty", fan("?? KS ??"), h("h1", {}, t("Sign in")), passkey, h("p", "quiet", text), form),
  );
}

/** /invite/CODE has done its work once the greeting is answered. @param {Scope} scope */
export const invitedScreen = (scope) => scope.ask("ping", {}).then(() => go("/", { replace: true }));
