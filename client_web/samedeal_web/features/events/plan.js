// The sheet that makes an event, or changes one.

import { server } from "../../net/connection.js";
import { h } from "../../ui/dom.js";
import { choice, onSubmit } from "../../ui/fields.js";
import { clock, gameTitle } from "../../ui/format.js";
import { dateText, t, tAs } from "../../ui/language.js";
import { go } from "../../ui/navigation.js";
import { closeSheets, confirmed, sheet } from "../../ui/notices.js";
import { rulesAndDeal } from "../deals/link.js";
import { chosenIn, ruleFields } from "../deals/rule-fields.js";
import { duration } from "./words.js";

/**
 * @import { AskEventCreate, EventPage } from "../../protocol"
 * @typedef {Omit<AskEventCreate, "type">} Plan
 */

const HOUR_MS = 3_600_000;

/** @param {{club: string, name: string}[]} clubs Those that it could be for. @param {string} [chosen] */
export function newEventSheet(clubs, chosen) {
  const options = [{ club: "", name: t("Anyone with the link") }, ...clubs].map(({ club, name }) =>
    h("option", { value: club, selected: club === chosen }, club ? t("Members of {club}", { club: name }) : name),
  );
  const audience = h("select", {}, options);
  const weekday = dateText(server.now(), { weekday: "long" });
  const usual = {
    name: t("{weekday} cup", { weekday }),
    rounds: 3,
    time_limit_s: 300,
    break_s: 60,
    starts_at: null,
    repeat: null,
  };
  const field = clubs.length > 0 && h("label", "field", t("Who can join"), audience);
  const form = planForm(usual, field, t("Create the event"), async (plan) => {
    const { event } = await server.ask("event_create", { ...plan, club: audience.value || null });
    go(`/event/${event}`);
  });
  sheet(t("New event"), form);
}

/** @param {EventPage} event @param {(event: EventPage) => void} accept */
export function editSheet(event, accept) {
  const scopes = [
    [t("This time only"), "this"],
    [t("Every time"), "all"],
  ];
  const scope = event.repeat !== null && choice(t("Change it"), "scope", scopes, "this");
  const form = planForm(event, false, t("Save"), async ({ rules, starts_at, time_zone, ...plan }) => {
    const endsIt = event.round > 0 && !event.live && plan.rounds === event.round;
    const consequence = t("That many rounds have been played, so the standings become final.");
    if (endsIt && !(await confirmed(t("Finish the event now?"), consequence, t("Finish it"), t("Not yet")))) return;
    const only_this = new FormData(form).get("scope") === "this";
    const zone = starts_at !== event.starts_at && { time_zone };
    const fixedAtTheStart = event.status === "scheduled" ? { rules, starts_at, ...zone } : {};
    accept(await server.ask("event_edit", { event: event.event, ...plan, ...fixedAtTheStart, only_this }));
    closeSheets();
  });
  if (scope) form.prepend(scope);
  form.dispatchEvent(new Event("input"));
  sheet(t("Edit the event"), form);
}

/** Where the browser cannot name its zone, the fixed one of its offset. With none of those, the site's is used. */
function deviceZone() {
  const named = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (/^[a-z]/i.test(named ?? "") && named !== "Etc/Unknown") return named;
  const hoursWest = new Date().getTimezoneOffset() / 60;
  return Number.isInteger(hoursWest) ? `Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}` : null;
}

/** The names of fixed zones have the opposite sign to the usual one. @param {string | null} zone */
function zoneName(zone) {
  if (zone && !zone.startsWith("Etc/")) return zone.replaceAll("_", " ");
  const east = -new Date().getTimezoneOffset();
  return `UTC${east < 0 ? "−" : "+"}${clock(1000 * Math.abs(east))}`;
}

/** A browser can know a zone that the server does not. @param {(plan: Plan) => Promise<void>} submit @param {Plan} plan */
const submitInAnyZone = (submit, plan) =>
  submit(plan).catch((refusal) =>
    refusal.reason === "invalid_time_zone" ? submit({ ...plan, time_zone: null }) : Promise.reject(refusal),
  );

/** As a `datetime-local` field has it. @param {number} ms */
const localText = (ms) => new Date(ms - 60_000 * new Date(ms).getTimezoneOffset()).toISOString().slice(0, 16);

/**
 * @param {Pick<EventPage, "name" | "rounds" | "time_limit_s" | "break_s" | "starts_at" | "repeat"> & Partial<EventPage>} old
 * @param {HTMLElement | false} extra
 * @param {string} action
 * @param {(plan: Plan) => Promise<void>} submit
 */
function planForm(old, extra, action, submit) {
  const title = h("input", { value: old.name, dir: "auto", required: true, autocomplete: "off" });
  const rounds = h("input", { type: "number", min: old.round || 1, max: 20, value: old.rounds, required: true });
  const oldMinutes = Number((old.time_limit_s / 60).toFixed(2));
  const minutes = h("input", { type: "number", min: 0.17, max: 60, step: "any", value: oldMinutes, required: true });
  const nextHour = Math.ceil((server.now() + HOUR_MS / 4) / HOUR_MS) * HOUR_MS;
  const start = h("input", { type: "datetime-local", value: localText(old.starts_at ?? nextHour), required: true });
  const zone = deviceZone();
  const breaks = [...new Set([30, 60, 300, old.break_s ?? 60])].sort((one, other) => one - other);
  const breakChoices = breaks.map((seconds) => [duration(seconds), String(seconds)]);
  const when = choice(
    tAs("when it begins", "Start"),
    "when",
    [
      [t("When I say"), ""],
      [t("At a set time"), "set"],
    ],
    old.starts_at ? "set" : "",
  );
  const startField = h("label", "field", t("In your time zone ({zone})", { zone: zoneName(zone) }), start);
  const repeat = choice(
    t("Repeat"),
    "repeat",
    [
      [t("Never"), ""],
      [t("Every day"), "daily"],
      [t("Every week"), "weekly"],
    ],
    old.repeat ?? "",
  );
  const schedule = h("fieldset", { class: "stack", "aria-label": t("Schedule") }, startField, repeat);
  const [rules, summary, problem] = [
    ruleFields("safe", true),
    h("summary"),
    h("p", { class: "problem", role: "alert" }),
  ];
  const details = h("details", {}, summary, rules.element);
  const form = h(
    "form",
    { class: "stack", oninput: showFields, onsubmit: onSubmit(problem, () => submitInAnyZone(submit, plan())) },
    h("label", "field", t("Name"), title),
    h("div", "pair", h("label", "field", t("Rounds"), rounds), h("label", "field", t("Minutes for each"), minutes)),
    choice(t("Break between rounds"), "break", [...breakChoices, [t("Until I say"), ""]], String(old.break_s ?? "")),
    when,
    schedule,
    extra,
    details,
    problem,
    h("button", "button primary pinned", action),
  );

  /** @returns {Plan} */
  function plan() {
    const { game, chosen } = chosenIn(form);
    const isAsBefore = old.starts_at && start.value === start.defaultValue;
    return {
      name: title.value,
      rules: rulesAndDeal(game, chosen).rules,
      rounds: rounds.valueAsNumber,
      time_limit_s: Math.round(60 * minutes.valueAsNumber),
      break_s: Number(chosen.get("break")) || null,
      starts_at: schedule.disabled ? null : isAsBefore ? old.starts_at : new Date(start.value).getTime(),
      repeat: /** @type {Plan["repeat"]} */ (chosen.get("repeat")),
      wall_time: start.value.slice(11, 16) || null,
      time_zone: zone,
    };
  }

  function showFields() {
    rules.update();
    const chosen = new FormData(form);
    const isForOneTime = chosen.get("scope") === "this";
    when.querySelector(".segments")?.toggleAttribute("hidden", isForOneTime);
    repeat.hidden = isForOneTime;
    schedule.hidden = schedule.disabled = !(isForOneTime || chosen.get("when"));
    summary.textContent = t("Game: {game}", { game: gameTitle(/** @type {EventPage["rules"]} */ (plan().rules)) });
  }

  /** @type {Record<string, unknown>} */
  const inForce = { ...old.rules, ...(old.rules?.timed && { scoring: "timed" }) };
  for (const input of rules.element.querySelectorAll("input"))
    input.checked ||= String(inForce[input.name]) === input.value;
  when.hidden = startField.hidden = details.hidden = old.status === "running";
  showFields();
  return form;
}
