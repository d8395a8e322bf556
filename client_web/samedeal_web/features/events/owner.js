// What an event's owner can do.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { toldApart } from "../../ui/format.js";
import { closeSheets, confirmed, sheet, toast } from "../../ui/notices.js";
import { panel } from "../../ui/page.js";
import { editSheet } from "./plan.js";

/**
 * @import { Player } from "../../protocol"
 * @import { Followed } from "./event.js"
 */

const AT_ONCE = 100;
const LISTED = 50;

/** @param {Followed} followed */
export function ownerPanel(followed) {
  const { event, accept } = followed;
  const subject = { event: event.event };

  async function start() {
    const isEarly = event.status === "scheduled" && (event.starts_at !== null || !event.total);
    const who = event.total
      ? "People who come at the planned time will have missed the start."
      : "Nobody has joined yet.";
    if (isEarly && !(await confirmed("Start now?", who, "Start", "Wait"))) return;
    accept(await server.ask("event_start", { ...subject, round: event.round + 1 }));
  }

  async function endRound() {
    if (
      await confirmed("End the round for everyone?", "Places are fixed as they stand.", "End the round", "Let it run")
    )
      accept(await server.ask("event_end_round", { ...subject, round: event.round }));
  }

  const pause = async () => accept(await server.ask("event_pause", { ...subject, paused: !event.paused }));
  if (event.ended_at) return null;
  const hasBreaksAhead = event.round > 0 && event.round < event.rounds && event.break_s !== null;
  const pauseLabel = event.paused ? "Go on" : event.live ? "Pause after this round" : "Pause";
  const screen = button("Big screen", `/event/${event.event}/screen`, { icon: "tv" });
  screen.setAttribute("target", "_blank");
  return panel(
    "You run this event",
    h(
      "div",
      "row",
      event.live
        ? button("End the round", endRound, { icon: "flag" })
        : button(event.round ? `Start round ${event.round + 1} now` : "Start now", start, {
            kind: "primary",
            icon: "play",
          }),
      hasBreaksAhead && button(pauseLabel, pause, { icon: event.paused ? "clock" : "pause" }),
      screen,
    ),
    h(
      "div",
      "row tight",
      button("Edit", () => editSheet(followed.event, accept), { icon: "pencil" }),
      button("Players", () => playersSheet(followed), { icon: "people" }),
      cancelButton(followed),
    ),
  );
}

/** @param {Followed} followed */
function cancelButton({ event, accept }) {
  async function cancel() {
    const consequence = `No more rounds are played${event.repeat ? ", and it stops repeating" : ""}. This cannot be undone.`;
    if (await confirmed("Cancel this event?", consequence, "Cancel the event", "Keep it", "danger"))
      accept(await server.ask("event_cancel", { event: event.event }));
  }

  return button("Cancel event", cancel, { kind: "danger" });
}

/** @param {Followed} followed */
export const clubOwnerPanel = (followed) =>
  !followed.event.ended_at && panel("You own its club", cancelButton(followed));

/** @param {string} event */
async function allEntrants(event) {
  /** @type {Player[]} */
  const players = [];
  for (let total = 1; players.length < total; ) {
    const page = await server.ask("event", { event, offset: players.length, limit: AT_ONCE });
    players.push(...page.standings.map((row) => row.player));
    total = page.standings.length && page.total;
  }
  return toldApart(players).sort((one, other) => one.name.localeCompare(other.name));
}

/** @param {Followed} followed */
async function playersSheet(followed) {
  const { event } = followed.event;
  let players = await allEntrants(event);
  const list = h("div", "stack");
  const search = h("input", { "aria-label": "Find a player", placeholder: "Find a player", oninput: draw });
  const fold = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

  /** @param {"event_remove" | "event_readmit"} type @param {Player} player */
  async function act(type, player) {
    followed.accept(await server.ask(type, { event, player: player.id }));
    players = await allEntrants(event);
    draw();
  }

  /** @param {Player} player */
  async function remove(player) {
    const consequence = "They leave the standings, and cannot join again unless you let them back in.";
    if (await confirmed(`Remove ${player.name}?`, consequence, "Remove", "Keep")) await act("event_remove", player);
  }

  /** @param {Player} player */
  async function handOver(player) {
    if (
      !(await confirmed(
        `Hand it over to ${player.name}?`,
        "They run it from now on, and you do not.",
        "Hand over",
        "Keep",
      ))
    )
      return;
    followed.accept(await server.ask("event_hand_over", { event, player: player.id }));
    closeSheets();
    toast(name(player.name), " now runs this event");
  }

  /** @param {Player} player @param {...(HTMLElement | false)} actions */
  const row = (player, ...actions) =>
    h(
      "li",
      { class: "member", "data-player": player.id },
      avatar(player),
      h("span", "grow", name(player.name)),
      actions,
    );

  function draw() {
    const found = players.filter((player) => fold(player.name).includes(fold(search.value)));
    const rows = found.slice(0, LISTED).map((player) => {
      const isOther = player.id !== server.player.id;
      return row(
        player,
        isOther && button("Hand over", () => handOver(player), { kind: "small" }),
        isOther && button(`Remove ${player.name}`, () => remove(player), { kind: "bare", icon: "close" }),
      );
    });
    const removed = followed.event.removed.map((player) =>
      row(
        player,
        button("Let back in", () => act("event_readmit", player), { kind: "small" }),
      ),
    );
    fill(
      list,
      rows.length ? h("ul", "list", rows) : h("p", "quiet", players.length ? "Nobody has that name." : "Nobody is in."),
      found.length > LISTED && h("p", "quiet small", `And ${found.length - LISTED} more. Type a name to find them.`),
      removed.length > 0 && [h("h3", {}, "Removed"), h("ul", "list", removed)],
    );
  }

  draw();
  sheet("Players", players.length > 8 && search, list);
}
