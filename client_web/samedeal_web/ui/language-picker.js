// Choosing the language. The choice is a cookie, because the server must know it before it sends the page.

import { button, h, icon } from "./dom.js";
import { LANGUAGE, t } from "./language.js";
import { sheet } from "./notices.js";
import { ROOT } from "./site.js";

const COOKIE = "samedeal-language";
const KEPT_S = 400 * 86_400; // the most that browsers allow

export const LANGUAGES = document.documentElement.dataset.languages?.split(" ") ?? [];

const chosen = () => new RegExp(`(?:^|; )${COOKIE}=([\\w-]+)`).exec(document.cookie)?.[1];

/** With none, the browser decides again. @param {string | undefined} tag */
function keep(tag) {
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore is missing over plain HTTP
  document.cookie = `${COOKIE}=${tag ?? ""}; path=${ROOT || "/"}; max-age=${tag ? KEPT_S : 0}; samesite=lax`;
}

/** Safari drops a script's cookie a week after it was set. */
export const renewLanguageChoice = () => chosen() && keep(chosen());

/** As it calls itself. @param {string} tag */
export function languageName(tag) {
  const own = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return own[0].toLocaleUpperCase(tag) + own.slice(1);
}

export function languageSheet() {
  /** @param {string} [tag] */
  function choose(tag) {
    keep(tag);
    const link = new URL(location.href);
    link.searchParams.delete("lang"); // which would win over the choice
    history.replaceState(null, "", link);
    location.reload();
  }

  const choices = LANGUAGES.map((tag) =>
    h(
      "button",
      {
        class: "button",
        type: "button",
        lang: tag,
        "aria-current": tag === LANGUAGE && "true",
        onclick: () => choose(tag),
      },
      tag === LANGUAGE && icon("check"),
      languageName(tag),
    ),
  );
  sheet(
    t("Language"),
    h("div", { class: "languages", translate: "no" }, choices),
    chosen() && button(t("Use my browser’s language"), () => choose(), { kind: "plain" }),
  );
}
