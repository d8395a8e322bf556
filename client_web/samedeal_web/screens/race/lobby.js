// Before the start: the invite, who is here, and the countdown.

import { server } from "../../connection.js";
import { avatar, button, fill, h, name } from "../../lib/dom.js";
import { clock, count, gameTitle, optionNames, promise } from "../../lib/format.js";
import { closeSheets } from "../../lib/notices.js";
import { copy, hasShareSheet, publicLink, share } from "../../lib/share.js";
import { sound } from "../../lib/sound.js";
import { go } from "../../navigation.js";
import { panel, showPage, tags } from "../page.js";
import { isMe, reactions, tally } from "./parts.js";

/** @import { Race, Racer } from "../../protocol" */

/** @type {NonNullable<Racer["bot"]>[]} */
const STRENGTHS = ["easy", "medium", "hard"];

/** @type {import("../race.js").Part} */
export function lobby(scope, followed) {
  const { race: first } = followed;
  const subject = { race: first.race };
  const [heading, players, actions] = [h("h2"), h("ul", "list seats"), h("div", "row")];
  const countdown = h("div", { class: "countdown", role: "timer", "aria-live": "assertive" });
  const addBot = h(
    "div",
    { class: "row bots", role: "group", "aria-label": "Add a bot" },
    h("span", "fixed", "Add a bot"),
    STRENGTHS.map((strength) =>
      button(strength, async () => followed.accept(await scope.ask("race_add_bot", { ...subject, strength })), {
        kind: "small",
      }),
    ),
  );
  const react = reactions(first.race);

  /** @param {Race} race @param {Racer} racer */
  function seat(race, racer) {
    const notes = [
      isMe(racer) && "You",
      racer.id === race.host && "Host",
      racer.bot ? "Bot · never peeks" : racer.connected ? "Connected" : "Away",
    ].filter(Boolean);
    const kick = async () => followed.accept(await scope.ask("race_kick", { ...subject, player: racer.id }));
    return h(
      "li",
      { class: racer.connected ? "here" : "away", "data-player": racer.id },
      avatar(racer),
      h("span", "grow", h("strong", {}, name(racer.name)), h("span", "quiet", notes.join(" · "))),
      tally(race, racer),
      race.host === server.player.id &&
        !isMe(racer) &&
        button(`Remove ${racer.name}`, kick, { kind: "bare", icon: "close" }),
    );
  }

  /** @param {Race} race */
  function choices(race) {
    const start = async () => followed.accept(await scope.ask("race_start", subject));
    const leave = () => scope.ask("race_leave", subject).then(() => go("/", { replace: true }));
    const host = race.players.find((racer) => racer.id === race.host);
    const begun = race.challenge ? " Only those who have not begun this daily can take a seat." : "";
    if (!race.players.some(isMe)) return [h("p", "quiet", `You are watching.${begun}`)];
    return [
      host && isMe(host)
        ? button(race.players.length > 1 ? "Start the race" : "Start alone", start, {
            kind: race.players.length > 1 ? "primary large" : "large",
          })
        : h(
            "p",
            "waiting-for",
            h("span", "spinner"),
            h("span", {}, "Waiting for ", name(host?.name ?? "the host"), " to start"),
          ),
      button("Leave", leave, { kind: "plain fixed" }),
    ];
  }

  function tick() {
    if (followed.race.status !== "countdown") return;
    const number = String(Math.ceil(followed.timeLeft(followed.race.starts_in_ms) / 1000) || "Go");
    if (countdown.textContent === number) return;
    closeSheets();
    sound("tick");
    fill(countdown, h("span", {}, number));
  }

  const deal = first.challenge
    ? "Today’s daily: it is your ranked attempt"
    : first.chosen_deal
      ? "The host chose this deal"
      : "A fresh deal that nobody knows";
  const spectators = first.open_table ? "Spectators see the cards" : "Spectators see progress only";
  showPage(
    "Race lobby",
    h(
      "div",
      "hero",
      h("p", "eyebrow", first.round > 1 ? `Race · round ${first.round}` : "Race"),
      h("h1", {}, gameTitle(first.rules)),
      tags([
        deal,
        promise(first),
        spectators,
        `${clock(first.time_limit_s * 1000)} limit`,
        ...optionNames(first.rules),
      ]),
    ),
    h("div", "columns lobby", invite(first.race), h("section", "panel", heading, players, addBot, react, actions)),
    countdown,
  );
  scope.every(100, tick);

  return () => {
    const { race } = followed;
    fill(heading, count(race.players.length, "player"));
    fill(
      players,
      race.players.map((racer) => seat(race, racer)),
    );
    fill(actions, choices(race));
    actions.classList.toggle("pinned", race.players.length > 1);
    addBot.hidden = race.host !== server.player.id || Boolean(race.challenge);
    react.hidden = !race.players.some(isMe) || race.players.length < 2;
    tick();
  };
}

/** @param {string} code */
function invite(code) {
  const link = publicLink(`/race/${code}`);
  const field = h("input", { readonly: true, value: link, "aria-label": "Invite link" });
  field.addEventListener("focus", () => field.select());
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  return panel(
    "Invite",
    h(
      "div",
      "invite",
      h("img", { src: `/race/${code}/qr.svg`, alt: "The invite link as a QR code", width: 132, height: 132 }),
      h(
        "div",
        "stack",
        h("p", "code", h("span", "unseen", "Code "), code),
        button("Copy link", () => copy(link), { kind: hasShareSheet() ? "" : "primary", icon: "copy" }),
        hasShareSheet() &&
          button("Share", () => share(`Race me at solitaire: ${link}`), { kind: "primary", icon: "share" }),
      ),
    ),
    field,
    isLocal && h("p", "quiet", "This link opens on this computer only. Start the server with --lan to let phones in."),
  );
}
