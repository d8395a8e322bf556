// /link/CODE and /recover: brings a player to this browser.

import { server } from "../../net/connection.js";
import { avatar, button, h, name } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { textForm } from "../../ui/fields.js";
import { go } from "../../ui/navigation.js";
import { showPage } from "../../ui/page.js";

/** @import { Scope } from "../../ui/scope.js" */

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
  const hasPlayed = (await scope.ask("profile", {})).recent.length > 0;

  async function signIn() {
    await server.become((await scope.ask("sign_in", { code })).token);
    location.replace("/me");
  }

  const warning = [
    name(server.player.name),
    " has played here, and will be left behind. To keep that player too, first ",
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
      hasPlayed && h("p", "note", warning),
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
