// Connecting a club to Slack or Discord.

import { server } from "../../net/connection.js";
import { button, fill, h } from "../../ui/dom.js";
import { textForm } from "../../ui/fields.js";
import { moment } from "../../ui/format.js";
import { t } from "../../ui/language.js";
import { LANGUAGES, languageName } from "../../ui/language-picker.js";
import { confirmed, lastingToast, sheet, toast } from "../../ui/notices.js";

/** @import { Club, Webhook, Webhooks } from "../../protocol" */

const SERVICES = { slack: "Slack", discord: "Discord" };

/** @param {Club} club */
function languageField({ club, language }) {
  const options = LANGUAGES.map((tag) =>
    h("option", { value: tag, lang: tag, selected: tag === language }, languageName(tag)),
  );
  /** @param {{target: HTMLSelectElement}} event */
  async function save({ target }) {
    await server.ask("club_language", { club, language: target.value });
    toast(t("Saved"));
  }
  return h("label", "field", t("Language of the posts"), h("select", { translate: "no", onchange: save }, options));
}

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
    const hide = lastingToast(h("span", "spinner"), t("Sending…"));
    if (!draw(await server.ask("webhook_test", { club }).finally(hide))?.problem)
      toast(t("Sent. Look in the channel."));
  }

  async function disconnect() {
    if (await confirmed(t("Disconnect the chat?"), t("Nothing more is posted to it."), t("Disconnect"), t("Keep")))
      draw(await server.ask("webhook_set", { club, url: null }));
  }

  /** @param {Webhook} webhook */
  const connected = ({ service, posted_at, problem }) => [
    h(
      "p",
      {},
      h("strong", {}, t("Connected to {service}.", { service: SERVICES[service] }), " "),
      posted_at ? t("Last post: {time}.", { time: moment(posted_at) }) : "",
    ),
    problem && h("p", { class: "problem", role: "alert" }, problem),
    h(
      "div",
      "row",
      button(t("Test"), test, { kind: "primary" }),
      button(t("Disconnect"), disconnect, { kind: "danger" }),
    ),
  ];

  const instructions = () => [
    h(
      "ul",
      "stack quiet",
      h("li", {}, t("In Slack: add an app with Incoming Webhooks, pick a channel, and copy its webhook URL.")),
      h(
        "li",
        {},
        t("In Discord: open the channel’s settings, then Integrations and Webhooks, and copy a webhook’s URL."),
      ),
    ),
    textForm(t("Webhook URL"), "", t("Connect"), async (url) => draw(await server.ask("webhook_set", { club, url }))),
    h("p", "quiet small", t("The URL is kept secret. Nobody sees it again, not even you.")),
  ];

  draw(await server.ask("webhooks", {}));
  const what = t(
    "The channel gets a reminder before each of the club’s events, its result, and the top of each day and week.",
  );
  sheet(t("Team chat"), h("p", {}, what), content, languageField(await server.ask("club", { club })));
}
