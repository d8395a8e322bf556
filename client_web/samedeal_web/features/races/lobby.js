// Before the start: the invite, who is here, and the countdown.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h, name } from "../../ui/dom.js";
import { feel } from "../../ui/feel.js";
import { clock, counted, dealLabel, gameTitle, hasSolver, optionNames } from "../../ui/format.js";
import { invite } from "../../ui/invite.js";
import { rich, t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, shieldFromSecondTap } from "../../ui/notices.js";
import { panel, showPage, tags } from "../../ui/page.js";
import { nameOffer } from "../accounts/name-offer.js";
import { isRemoved } from "../seats/seats.js";
import { headStartChoice, headStartOf } from "./head-starts.js";
import { isMe, racerName, reactions, tally } from "./racers.js";

/** @import { Player, Race, Racer } from "../../protocol" */

/** @type {[NonNullable<Racer["bot"]>, string][]} */
const STRENGTHS = [
  ["easy", tAs("a bot’s strength", "easy")],
  ["medium", tAs("a bot’s strength", "medium")],
  ["hard", tAs("a bot’s strength", "hard")],
];

/** @import { Part } from "./race.js" */

/** @type {Part} */
export function lobby(scope, followed) {
  const { race: first } = followed;
  const subject = { race: first.race };
  const [heading, players, actions] = [h("h2"), h("ul", "list seats"), h("div", "row")];
  const terms = h("div");
  const countdown = h("div", { class: "countdown", role: "timer", "aria-live": "assertive" });
  const addBot = h(
    "div",
    { class: "row bots", role: "group", "aria-label": t("Add a computer player") },
    h("span", {}, t("Add a computer player")),
    STRENGTHS.map(([strength, label]) =>
      button(label, () => changeSeats(() => scope.ask("race_add_bot", { ...subject, strength })), { kind: "small" }),
    ),
  );
  const react = reactions(first.race);
  const removed = h("ul", "list removed");
  const offer = first.players.some(isMe) && nameOffer(scope);

  /** The rows move, so the second tap of a double tap would land on another button. @param {() => Promise<Race>} ask */
  async function changeSeats(ask) {
    shieldFromSecondTap();
    followed.accept(await ask());
  }

  /** @param {Player} player */
  function removedRow(player) {
    const readmit = () => changeSeats(() => scope.ask("race_readmit", { ...subject, player: player.id }));
    const who = h("span", "grow", name(player.name), h("span", "quiet", t("Removed")));
    return h("li", "member", avatar(player), who, button(t("Let back in"), readmit, { kind: "small" }));
  }

  /** @param {Race} race */
  function forWatcher(race) {
    if (race.rated) return [h("p", "quiet", t("You are watching."))];
    if (isRemoved(race))
      return [h("p", "quiet", t("The host has removed you, so you are watching. They can let you back in."))];
    const begun = race.challenge ? t("Only those who have not begun this daily can take a seat.") : "";
    return [
      h("p", "quiet", t("You are watching."), begun && " ", begun),
      button(t("Take a seat"), () => go(`/race/${race.race}`, { replace: true }), { kind: "primary" }),
    ];
  }

  /** @param {Race} race @param {Racer} racer */
  function seat(race, racer) {
    const mayGive = race.host === server.player.id && race.kind === "friendly" && race.players.length > 1;
    const choice =
      mayGive &&
      hasSolver(race.rules) &&
      headStartChoice(racer, async (level) =>
        followed.accept(await scope.ask("race_head_start", { ...subject, player: racer.id, level })),
      );
    const notes = [
      isMe(racer) && t("You"),
      racer.id === race.host && t("Host"),
      racer.bot ? t("Computer · never peeks") : racer.connected ? t("Connected") : t("Away"),
      !choice && headStartOf(racer),
    ].filter(Boolean);
    const kick = () => changeSeats(() => scope.ask("race_kick", { ...subject, player: racer.id }));
    return h(
      "li",
      { class: racer.connected ? "here" : "away", "data-player": racer.id },
      avatar(racer),
      h("span", "grow", h("strong", {}, racerName(racer)), h("span", "quiet", notes.join(" · ")), choice),
      tally(race, racer),
      race.host === server.player.id &&
        !isMe(racer) &&
        button(t("Remove {name}", { name: racer.name }), kick, { kind: "bare", icon: "close" }),
    );
  }

  /** @param {Race} race */
  function choices(race) {
    const start = async () => followed.accept(await scope.ask("race_start", subject));
    const leave = () => scope.ask("race_leave", subject).then(() => go("/", { replace: true }));
    const host = race.players.find((racer) => racer.id === race.host);
    if (!race.players.some(isMe)) return forWatcher(race);
    if (race.rated) return [];
    return [
      host && isMe(host)
        ? button(race.players.length > 1 ? t("Start the race") : t("Start alone"), start, {
            kind: race.players.length > 1 ? "primary large" : "large",
          })
        : h(
            "p",
            "waiting-for",
            h("span", "spinner"),
            h(
              "span",
              {},
              host
                ? rich("Waiting for {name} to start", { name: name(host.name) })
                : t("Waiting for the host to start"),
            ),
          ),
      button(t("Leave"), leave, { kind: "plain fixed" }),
    ];
  }

  function tick() {
    if (followed.race.status !== "countdown") return;
    const number = String(
      Math.ceil(followed.timeLeft(followed.race.starts_in_ms) / 1000) || tAs("the end of a countdown", "Go"),
    );
    if (countdown.textContent === number) return;
    closeSheets();
    feel("tick");
    fill(countdown, h("span", { "data-key": number }, number));
  }

  const deal = first.challenge
    ? t("Today’s daily: it is your ranked attempt")
    : first.chosen_deal
      ? t("The host chose this deal")
      : t("A fresh deal that nobody knows");
  const invitation =
    !first.rated &&
    panel(t("Invite"), invite(`/race/${first.race}`, { code: first.race, pitch: t("Race me at solitaire") }));
  const spectators = first.open_table ? t("People who watch see the cards") : t("People who watch can’t see the cards");
  showPage(
    t("Before the race"),
    h(
      "div",
      "hero",
      h(
        "p",
        "eyebrow",
        first.round > 1 ? t("Race · round {round}", { round: first.round }) : first.rated ? t("Rated race") : t("Race"),
      ),
      h("h1", {}, gameTitle(first.rules)),
      terms,
    ),
    h(
      "div",
      "columns lobby",
      invitation,
      h("section", "panel", heading, offer, players, removed, addBot, react, actions),
    ),
    countdown,
  );
  scope.every(100, tick);

  return () => {
    const { race } = followed;
    const limit = t("{time} limit", { time: clock(race.time_limit_s * 1000) });
    // A head start can bring another deal, of another grade.
    fill(terms, tags([deal, dealLabel(race), spectators, limit, ...optionNames(race.rules)]));
    fill(heading, counted.players(race.players.length));
    fill(
      players,
      race.players.map((racer) => seat(race, racer)),
    );
    fill(removed, race.host === server.player.id ? race.removed.map(removedRow) : []);
    removed.hidden = !removed.hasChildNodes();
    fill(actions, choices(race));
    actions.classList.toggle("pinned", race.players.length > 1);
    addBot.hidden = race.host !== server.player.id || Boolean(race.challenge) || !hasSolver(race.rules);
    react.hidden = !race.players.some(isMe) || race.players.length < 2;
    tick();
  };
}
