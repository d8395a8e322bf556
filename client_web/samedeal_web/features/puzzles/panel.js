// The way into puzzles.

import { h, icon } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { listRow } from "../../ui/page.js";

export const puzzlePanel = () =>
  h(
    "section",
    "panel",
    h("ul", "list", listRow("/puzzle", icon("bulb"), t("Puzzles"), t("A few moves, and no luck."))),
  );
