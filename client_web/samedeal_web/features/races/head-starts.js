// Who begins further along, and the host's way to choose that.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";

/** @import { AskRaceHeadStart, Racer } from "../../protocol" */

export const HEAD_STARTS = { none: t("No head start"), small: t("Small head start"), large: t("Large head start") };

/** @param {Pick<Racer, "head_start">} player */
export const headStartOf = ({ head_start }) => head_start && HEAD_STARTS[head_start];

/** @param {Racer} racer @param {(level: AskRaceHeadStart["level"]) => Promise<unknown>} give */
export function headStartChoice({ name, head_start = "none", suggested_head_start: suggested }, give) {
  const options = Object.entries(HEAD_STARTS).map(([value, words]) =>
    h("option", { value, selected: value === head_start }, words),
  );
  const onchange = (/** @type {{target: any}} */ { target }) =>
    give(target.value).catch((refusal) => {
      target.value = head_start;
      throw refusal;
    });
  return h(
    "span",
    "head-start",
    h("select", { "aria-label": t("Head start for {name}", { name }), onchange }, options),
    suggested &&
      head_start === "none" &&
      h(
        "button",
        { type: "button", class: "button small", onclick: () => give(suggested) },
        t("Suggested: {choice}", { choice: HEAD_STARTS[suggested] }),
      ),
  );
}
