// /link/CODE and /recover: brings a player to this browser.

import { server } from "../../net/connection.js";
import { avatar, button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { textForm } from "../../ui/fields.js";
import { listed, rich, t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { showPage } from "../../ui/page.js";
import { address } from "../../ui/site.js";

/**
 * @import { Home, Profile } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

/** @param {Home} home @param {Profile} profile */
function whatWouldBeLost({ clubs, dailies, games, races }, { recent, calendar }) {
  const isInDaily = dailies.some((daily) => daily.game?.status === "playing");
  return [
    isInDaily && t("a daily under way"),
    games.length > 0 &&
      t("{count, plural, one {# unfinished game} other {# unfinished games}}", { count: games.length }),
    races.length > 0 && t("a seat in a race"),
    clubs.length > 0 && t("{count, plural, one {# club} other {# clubs}}", { count: clubs.length }),
    recent.length + calendar.length > 0 && t("its results"),
    !server.nameIsGenerated && t("its name"),
  ].filter((loss) => typeof loss === "string");
}

/** Asks first, so that neither a chat's preview nor a stranger's link signs anybody in. @param {Scope} scope @param {string} code */
export async function linkScreen(scope, code) {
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
  const atStake = whatWouldBeLost(...(await Promise.all([scope.ask("home", {}), scope.ask("profile", {})])));

  async function signIn() {
    await server.become((await scope.ask("sign_in", { code })).token);
    location.replace(address("/me"));
  }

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
  showPage(
    t("Recover"),
    h("div", "empty", fan("?? KS ??"), h("h1", {}, t("Bring your player back")), h("p", "quiet", text), form),
  );
}
