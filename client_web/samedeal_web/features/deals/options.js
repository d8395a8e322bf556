// Choosing the rules and the deal, for practice or for a race.

import { DECLARED } from "../../games/declared.js";
import { isInColumns } from "../../games/description.js";
import { GAMES } from "../../games/index.js";
import { fill, h } from "../../ui/dom.js";
import { choice, onSubmit } from "../../ui/fields.js";
import { t, tAs } from "../../ui/language.js";
import { sheet } from "../../ui/notices.js";
import { recall, remember } from "../../ui/storage.js";
import { isDealNumber, plainText } from "./link.js";
import { chosenIn, ruleFields } from "./rule-fields.js";

const LONGEST_SEED = 64;
const LONGEST_BOARD = 2000;

/**
 * @param {string} kind What the choices are remembered under.
 * @param {string} title
 * @param {string} action
 * @param {string} undo
 * @param {HTMLElement[]} extraFields
 * @param {(game: string, chosen: URLSearchParams) => unknown} submit
 */
export function optionsSheet(kind, title, action, undo, extraFields, submit) {
  const rules = ruleFields(undo);
  const seed = h("input", {
    name: "seed",
    placeholder: t("Any words, or a number"),
    autocomplete: "off",
  });
  const deals = choice(tAs("which cards", "Deal"), "deal", [
    [t("Random"), ""],
    [t("Winnable"), "winnable"],
    [t("Easy"), "2"],
    [t("Medium"), "4"],
    [t("Hard"), "6"],
  ]);
  const aboutSeed = h("p", { role: "status" });
  const numberings = h("div");
  const board = h("textarea", {
    name: "layout",
    rows: 8,
    maxlength: LONGEST_BOARD,
    spellcheck: "false",
    autocapitalize: "characters",
    oninput: chooseGameOfBoard,
  });
  const refused = h("p", { class: "problem", role: "alert" });
  const memory = `options.${kind}`;
  const form = h(
    "form",
    { class: "stack", oninput: showFields, onsubmit: onSubmit(refused, send) },
    rules.element,
    deals,
    h("label", "field", t("Or name a deal"), seed),
    numberings,
    aboutSeed,
    h(
      "details",
      {},
      h("summary", {}, t("Or paste a layout")),
      h(
        "label",
        "field",
        t("A line for each column, as PySolFC writes it. For TriPeaks or Pyramid, the cards in order"),
        board,
      ),
    ),
    extraFields,
    refused,
    h("button", "button primary pinned", action),
  );

  function chooseGameOfBoard() {
    if (GAMES[chosenIn(form).game].readsDeck && !isInColumns(board.value)) return;
    const game = board.value.trim() && Object.keys(GAMES).find((key) => GAMES[key].readsBoard?.(board.value));
    for (const input of form.querySelectorAll("input")) input.checked ||= input.name === "game" && input.value === game;
  }

  function showFields() {
    rules.update();
    const { game } = chosenIn(form);
    const [, winnable, ...graded] = deals.querySelectorAll("input");
    for (const input of graded) {
      input.disabled = Boolean(GAMES[game].lacksGrades?.(new FormData(form)));
      winnable.checked ||= input.disabled && input.checked;
    }
    const length = [...plainText(seed.value)].length;
    const problem =
      length > LONGEST_SEED
        ? t("A seed has at most {limit} characters. This has {length}.", { limit: LONGEST_SEED, length })
        : "";
    seed.setCustomValidity(problem);
    const whose = GAMES[game].numberings;
    const isNumber = whose && isDealNumber(seed.value);
    fill(numberings, isNumber && choice(t("This number is from"), "numbering", [...whose, [t("This site"), "seed"]]));
    numberings.hidden = !isNumber;
    seed.disabled = Boolean(board.value.trim());
    deals.disabled = length > 0 || seed.disabled || !DECLARED[game].hasSolver;
    aboutSeed.hidden = length === 0 || Boolean(isNumber && !problem);
    aboutSeed.className = problem ? "problem" : "quiet small";
    aboutSeed.textContent =
      problem || t("The same name (its “seed”) always gives the same cards. They may not be winnable.");
  }

  function send() {
    const { game, chosen } = chosenIn(form);
    const radios = [...form.querySelectorAll("input")].filter((input) => input.type === "radio" && input.checked);
    remember(memory, String(new URLSearchParams(radios.map((input) => [input.name, input.value]))));
    const deal = chosen.get("deal");
    chosen.delete("deal");
    if (deal) chosen.set(deal === "winnable" ? "winnable" : "difficulty", deal === "winnable" ? "true" : deal);
    const [numbering, typed] = [chosen.get("numbering") ?? "seed", chosen.get("seed")];
    chosen.delete("seed");
    if (typed) chosen.set(numbering, plainText(typed));
    return submit(game, chosen);
  }

  const last = new URLSearchParams(recall(memory) ?? "");
  for (const input of form.querySelectorAll("input")) input.checked ||= last.get(input.name) === input.value;
  showFields();
  sheet(title, form);
}
