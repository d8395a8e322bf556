// /link/CODE and /recover: brings a player to this browser.

import { server } from "../../net/connection.js";
import { avatar, button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { textForm } from "../../ui/fields.js";
import { count } from "../../ui/format.js";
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
    isInDaily && "a daily under way",
    games.length > 0 && count(games.length, "unfinished game"),
    races.length > 0 && "a seat in a race",
    clubs.length > 0 && count(clubs.length, "club"),
    recent.length + calendar.length > 0 && "its results",
    !server.nameIsGenerated && "its name",
  ].filter((loss) => typeof loss === "string");
}

/** Asks first, so that neither a chat's preview nor a stranger's link signs anybody in. @param {Scope} scope @param {string} code */
export async function linkScreen(scope, code) {
  const { player } = await scope.ask("sign_in", { code, preview: true });
  if (player.id === server.player.id) {
    const text = "Use the link or the code on another device.";
    return showPage(
      "Sign in",
      h(
        "div",
        "empty",
        avatar(player),
        h("h1", {}, "This is you already"),
        h("p", {}, text),
        button("Today’s deals", "/"),
      ),
    );
  }
  const atStake = whatWouldBeLost(...(await Promise.all([scope.ask("home", {}), scope.ask("profile", {})])));

  async function signIn() {
    await server.become((await scope.ask("sign_in", { code })).token);
    location.replace(address("/me"));
  }

  const warning = [
    name(server.player.name),
    ` is on this device now, and will be left behind, with ${new Intl.ListFormat("en").format(atStake)}. To keep that player too, first `,
    h("a", { href: "/account" }, "make a recovery code"),
    ".",
  ];
  showPage(
    "Sign in",
    h(
      "div",
      "empty",
      avatar(player),
      h("h1", {}, "Play as ", name(player.name), "?"),
      h("p", {}, "Their games, streak, ratings and clubs come to this device."),
      atStake.length > 0 && h("p", "note", warning),
      h(
        "div",
        "stack",
        button("Yes, that’s me", signIn, { kind: "primary large" }),
        button("Not now", () => go("/", { replace: true })),
      ),
    ),
  );
}

/** @param {Scope} scope */
export function recoverScreen(scope) {
  const form = textForm("Recovery code", "", "Find my player", (code) => linkScreen(scope, code));
  const text =
    "Enter your recovery code. With another device at hand, you can also open My account there and add this one.";
  showPage(
    "Recover",
    h("div", "empty", fan("?? KS ??"), h("h1", {}, "Bring your player back"), h("p", "quiet", text), form),
  );
}
