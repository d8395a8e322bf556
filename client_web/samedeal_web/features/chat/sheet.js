// Connecting a club to Slack or Discord.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import { textForm } from "../../ui/fields.js";
import { moment } from "../../ui/format.js";
import { confirmed, sheet, toast } from "../../ui/notices.js";

/** @import { Webhook, Webhooks } from "../../protocol" */

const SERVICES = { slack: "Slack", discord: "Discord" };

/** @param {string} club @param {(webhooks: Webhook[]) => void} onChange */
export async function chatSheet(club, onChange) {
  const content = h("div", "stack");

  /** @param {Webhooks} answer */
  function draw({ webhooks }) {
    const webhook = webhooks.find((one) => one.club === club);
    fill(content, webhook ? connected(webhook) : instructions());
    onChange(webhooks);
    return webhook;
  }

  async function test() {
    if (!draw(await server.ask("webhook_test", { club }))?.problem) toast("Sent. Look in the channel.");
  }

  async function disconnect() {
    if (await confirmed("Disconnect the chat?", "Nothing more is posted to it.", "Disconnect", "Keep"))
      draw(await server.ask("webhook_set", { club, url: null }));
  }

  /** @param {Webhook} webhook */
  const connected = ({ service, posted_at, problem }) => [
    h(
      "p",
      {},
      h("strong", {}, `Connected to ${SERVICES[service]}. `),
      posted_at ? `Last post: ${moment(posted_at)}.` : "",
    ),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    h("div", "row", button("Test", test, { kind: "primary" }), button("Disconnect", disconnect, { kind: "danger" })),
  ];

  const instructions = () => [
    h(
      "ul",
      "stack quiet",
      h("li", {}, "In Slack: add an app with Incoming Webhooks, pick a channel, and copy its webhook URL."),
      h("li", {}, "In Discord: open the channel’s settings, then Integrations and Webhooks, and copy a webhook’s URL."),
    ),
    textForm("Webhook URL", "", "Connect", async (url) => draw(await server.ask("webhook_set", { club, url }))),
    h("p", "quiet small", "The URL is kept secret. Nobody sees it again, not even you."),
  ];

  draw(await server.ask("webhooks", {}));
  const what =
    "The channel gets a reminder before each of the club’s events, its result, and the top of each day and week.";
  sheet("Team chat", h("p", {}, what), content);
}
