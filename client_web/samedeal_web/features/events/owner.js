// What an event's owner can do.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { toldApart } from "../../ui/format.js";
import { rich, t, tAs } from "../../ui/language.js";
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
      ? t("People who come at the planned time will have missed the start.")
      : t("Nobody has joined yet.");
    if (isEarly && !(await confirmed(t("Start now?"), who, t("Start"), t("Wait")))) return;
    accept(await server.ask("event_start", { ...subject, round: event.round + 1 }));
  }

  async function endRound() {
    if (
      await confirmed(
        t("End the round for everyone?"),
        t("Places are fixed as they stand."),
        t("End the round"),
        t("Let it run"),
      )
    )
      accept(await server.ask("event_end_round", { ...subject, round: event.round }));
  }

  const pause = async () => accept(await server.ask("event_pause", { ...subject, paused: !event.paused }));
  if (event.ended_at) return null;
  const hasBreaksAhead = event.round > 0 && event.round < event.rounds && event.break_s !== null;
  const pauseLabel = event.paused
    ? tAs("after a pause", "Go on")
    : event.live
      ? t("Pause after this round")
      : t("Pause");
  const screen = button(t("Big screen"), `/event/${event.event}/screen`, { icon: "tv" });
  screen.setAttribute("target", "_blank");
  return panel(
    t("You run this event"),
    h(
      "div",
      "row",
      event.live
        ? button(t("End the round"), endRound, { icon: "flag" })
        : button(event.round ? t("Start round {round} now", { round: event.round + 1 }) : t("Start now"), start, {
            kind: "primary",
            icon: "play",
          }),
      hasBreaksAhead && button(pauseLabel, pause, { icon: event.paused ? "clock" : "pause" }),
      screen,
    ),
    h(
      "div",
      "row tight",
      button(t("Edit"), () => editSheet(followed.event, accept), { icon: "pencil" }),
      button(t("Players"), () => playersSheet(followed), { icon: "people" }),
      stopButton(followed),
    ),
  );
}

/** One button leads to each way of stopping that there is just now. @param {Followed} followed */
function stopButton(followed) {
  const { event, accept } = followed;
  const subject = { event: event.event };
  const canSkip = event.repeat !== null && event.status === "scheduled";
  if (!event.round && !canSkip) return cancelButton(followed);

  async function stopThisOne() {
    const startsAt = Number(event.starts_at);
    accept(
      await (canSkip
        ? server.ask("event_skip", { ...subject, starts_at: startsAt })
        : server.ask("event_finish", subject)),
    );
    closeSheets();
  }

  const [label, effect] = canSkip
    ? [t("Skip this one"), t("It moves to its next date, and whoever has joined stays in.")]
    : [t("Finish now"), t("The standings become final, with the rounds so far.")];
  const choices = () =>
    h(
      "div",
      "stack",
      button(label, stopThisOne, { kind: "primary" }),
      h("p", "quiet small centred", effect),
      cancelButton(followed),
    );
  return button(canSkip ? t("Skip or cancel") : t("Finish or cancel"), () => sheet(event.name, choices()));
}

/** @param {Followed} followed */
function cancelButton({ event, accept }) {
  async function cancel() {
    closeSheets();
    const consequence = event.repeat
      ? t("No more rounds are played, and it stops repeating. This cannot be undone.")
      : t("No more rounds are played. This cannot be undone.");
    if (await confirmed(t("Cancel this event?"), consequence, t("Cancel the event"), t("Keep it"), "danger"))
      accept(await server.ask("event_cancel", { event: event.event }));
  }

  return button(t("Cancel event"), cancel, { kind: "danger" });
}

/** @param {Followed} followed */
export const clubOwnerPanel = (followed) =>
  !followed.event.ended_at && panel(t("You own its club"), cancelButton(followed));

/** @param {string} event */
async function allEntrants(event) {
  /** @type {(Player & {left?: boolean})[]} */
  const players = [];
  for (let total = 1; players.length < total; ) {
    const page = await server.ask("event", { event, offset: players.length, limit: AT_ONCE });
    players.push(...page.standings.map((row) => ({ ...row.player, left: row.left })));
    total = page.standings.length && page.total;
  }
  return toldApart(players).sort((one, other) => one.name.localeCompare(other.name));
}

/** @param {Followed} followed */
async function playersSheet(followed) {
  const { event } = followed.event;
  let players = await allEntrants(event);
  const list = h("div", "stack");
  const search = h("input", { "aria-label": t("Find a player"), placeholder: t("Find a player"), oninput: draw });
  const fold = (/** @type {string} */ text) => text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();

  /** @param {"event_remove" | "event_readmit"} type @param {Player} player */
  async function act(type, player) {
    followed.accept(await server.ask(type, { event, player: player.id }));
    players = await allEntrants(event);
    draw();
  }

  /** @param {Player} player */
  async function remove(player) {
    const consequence = t("They leave the standings, and cannot join again unless you let them back in.");
    if (await confirmed(t("Remove {name}?", { name: player.name }), consequence, t("Remove"), t("Keep")))
      await act("event_remove", player);
  }

  /** @param {Player} player */
  async function handOver(player) {
    if (
      !(await confirmed(
        t("Hand it over to {name}?", { name: player.name }),
        t("They run it from now on, and you do not."),
        t("Hand over"),
        t("Keep"),
      ))
    )
      return;
    followed.accept(await server.ask("event_hand_over", { event, player: player.id }));
    closeSheets();
    toast(...rich("{name} now runs this event", { name: name(player.name) }));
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
        isOther && !player.left && button(t("Hand over"), () => handOver(player), { kind: "small" }),
        isOther &&
          button(t("Remove {name}", { name: player.name }), () => remove(player), { kind: "bare", icon: "close" }),
      );
    });
    const removed = followed.event.removed.map((player) =>
      row(
        player,
        button(t("Let back in"), () => act("event_readmit", player), { kind: "small" }),
      ),
    );
    fill(
      list,
      rows.length
        ? h("ul", "list", rows)
        : h("p", "quiet", players.length ? t("Nobody has that name.") : t("Nobody is in.")),
      found.length > LISTED &&
        h(
          "p",
          "quiet small",
          t("And {count, plural, other {# more}}. Type a name to find them.", { count: found.length - LISTED }),
        ),
      removed.length > 0 && [h("h3", {}, tAs("over a list of people", "Removed")), h("ul", "list", removed)],
    );
  }

  draw();
  sheet(t("Players"), players.length > 8 && search, list);
}
