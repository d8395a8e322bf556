// /match/CHALLENGE: waits for rivals, and offers someone who is alone a match to play now, or a bot.

import { server } from "../../net/connection.js";
import { avatar, button, fill, h } from "../../ui/dom.js";
import { fan } from "../../ui/faces.js";
import { CHALLENGES, clock, rating, toldApart } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { showPage, tags } from "../../ui/page.js";
import { here } from "../../ui/site.js";
import { isMe, racerName } from "../races/racers.js";
import { searchForMatch } from "../seats/search.js";

/**
 * @import { AskRaceCreate, Race, Racer, Today } from "../../protocol"
 * @import { Scope } from "../../ui/scope.js"
 */

const BOT_AFTER_MS = 10_000;

/** @param {Scope} scope @param {Today["challenge"]} challenge */
export async function matchScreen(scope, challenge) {
  /** @type {Race} */
  let race;
  const [heading, timer, seats, offer] = [h("h1"), h("span"), h("ul", "list seats"), h("div", "stack offer")];
  const status = h("p", "waiting-for", h("span", "spinner"), timer);
  let since = 0;
  let startsAt = 0;
  let isLeaving = false;
  let wasHidden = document.hidden;
  scope.listen(document, "visibilitychange", () => {
    wasHidden ||= document.hidden;
  });

  /** My last race can end while I wait for the next. @type {Pick<Racer, "rating" | "provisional"> | undefined} */
  let ratedSince;
  scope.onPush("race", ({ status, ladder, players }) => {
    const me = status === "finished" && ladder === challenge && players.find(isMe);
    if (me) ratedSince = { rating: me.rating, provisional: me.provisional };
  });

  const giveUp = await searchForMatch(scope, challenge, (lobby) => {
    race = lobby;
    startsAt = performance.now() + (race.starts_in_ms ?? 0);
    if (!since) show();
    if (!isLeaving) draw();
  });

  /** Does `next` unless the race has begun meanwhile. @param {() => unknown} next */
  async function instead(next) {
    if (isLeaving) return;
    isLeaving = true;
    try {
      await giveUp();
      if (!scope.ended) await next();
    } finally {
      isLeaving = false;
    }
  }

  async function raceABot() {
    const rules = /** @type {AskRaceCreate["rules"]} */ (race.rules);
    const subject = {
      race: (await scope.ask("race_create", { rules, deal: { winnable: true }, time_limit_s: race.time_limit_s })).race,
    };
    await scope.ask("race_add_bot", { ...subject, strength: "medium" });
    await scope.ask("race_start", subject);
    go(`/race/${subject.race}`, { replace: true });
  }

  async function playNow() {
    go(`/game/${(await scope.ask("match_play", { challenge })).game}`, { replace: true });
  }

  /** @param {number} waited */
  function alternatives(waited) {
    return [
      button(t("Play now"), () => instead(playNow), { kind: "primary large", icon: "bolt" }),
      h(
        "p",
        "quiet",
        t(
          "Nobody else is here just now. Play now, and a rival plays the same deal at another time. It counts from the moment you start.",
        ),
      ),
      waited >= BOT_AFTER_MS && button(t("Race the computer, unrated"), () => instead(raceABot)),
    ];
  }

  function draw() {
    const [isSeated, isAlone, waited] = [race.players.some(isMe), race.players.length < 2, server.now() - since];
    fill(heading, !isSeated ? t("The search has stopped") : isAlone ? t("Looking for rivals") : t("Rival found"));
    const seconds = Math.max(1, Math.ceil((startsAt - performance.now()) / 1000));
    const text = isAlone
      ? t("Waiting {time}", { time: clock(waited) })
      : t("The cards come in {seconds} s", { seconds });
    status.hidden = seats.hidden = !isSeated;
    fill(timer, text);
    fill(
      seats,
      toldApart(race.players).map((racer) => seat(isMe(racer) ? { ...racer, ...ratedSince } : racer)),
    );
    const again = button(t("Search again"), () => go(here(), { replace: true }), { kind: "primary" });
    const why = wasHidden && h("p", "quiet", t("You left this page, and a rated race should not start without you."));
    fill(offer, !isSeated ? [why, again] : isAlone && alternatives(waited));
  }

  function show() {
    since = server.now();
    scope.every(250, () => isLeaving || draw());
    showPage(
      t("Quick match"),
      h(
        "div",
        "empty searching",
        fan("?? ?? ??"),
        h("p", "eyebrow", `${t("Quick match")} · ${CHALLENGES[challenge].title}`),
        heading,
        tags([t("Rated"), t("A fresh, winnable deal"), t("{time} limit", { time: clock(race.time_limit_s * 1000) })]),
        h(
          "div",
          "stack",
          seats,
          status,
          offer,
          button(t("Cancel"), () => instead(() => go("/", { replace: true }))),
        ),
      ),
    );
  }
}

/** @param {Racer} racer */
const seat = (racer) =>
  h(
    "li",
    { class: "here", "data-player": racer.id },
    avatar(racer),
    h("span", "grow", h("strong", {}, racerName(racer), isMe(racer) && h("span", "you", t("you")))),
    h("span", "rating", rating(racer.rating ?? 0, racer.provisional)),
  );
