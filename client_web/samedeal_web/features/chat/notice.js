// Tells a club's owner that its posts no longer get through.

import { h, name } from "../../ui/dom.js";
import { rich } from "../../ui/language.js";

/** @param {import("../../protocol").Webhook[]} webhooks */
export const failingChats = (webhooks) =>
  webhooks
    .filter((webhook) => webhook.failing)
    .map(({ club, name: title, problem }) =>
      h(
        "p",
        "note",
        rich("{club} cannot post to its team chat. {problem} Open the club’s “Team chat” to mend it.", {
          club: h("a", { href: `/club/${club}` }, name(title)),
          problem,
        }),
      ),
    );
