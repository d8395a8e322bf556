// Covers my cards while no move can be made, since the server's own outage is left off the clock.
import { server } from "../../net/connection.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/**
 * @import { Scope } from "../../ui/scope.js"
 * @import { TableController } from "../../table/controller.js"
 */

const LOOK_EVERY_MS = 250;
const GRACE_MS = 1000;

/** @param {Scope} scope @param {TableController} controller */
export function cutOffCover(scope, controller) {
  const cover = h("div", { class: "cover cut-off", role: "status", hidden: true });
  let reachedAt = performance.now();

  function draw() {
    if (server.online && !server.isDown) reachedAt = performance.now();
    cover.hidden = controller.game.status !== "playing" || performance.now() - reachedAt < GRACE_MS;
    cover.closest(".felt")?.classList.toggle("is-cut-off", !cover.hidden);
    cover.closest(".felt")?.classList.toggle("is-solo", controller.game.kind === "practice");
    if (cover.hidden) return;
    fill(
      cover,
      h("h2", {}, server.online ? t("The server is down") : t("No connection")),
      h(
        "p",
        {},
        server.online || controller.game.kind === "practice"
          ? t("Your game is safe, and your clock stands still until it is back.")
          : t("Your game is safe. If the server is down, your clock stands still too."),
      ),
    );
  }

  scope.every(LOOK_EVERY_MS, draw);
  scope.every(GRACE_MS, () => cover.hidden || server.reconnectNow());
  return cover;
}
