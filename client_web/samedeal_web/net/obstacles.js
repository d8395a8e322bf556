// Why there is no socket although the site can be reached. A browser does not say, so the server is asked.

import { t } from "../ui/language.js";
import { address } from "../ui/site.js";
import { server } from "./connection.js";

/** After a restart the site may answer before the socket does, so this many must fail while it answers. */
const FAILURES_NEEDED = 2;

/** How many sockets had failed when the site was first seen to answer. */
let answersSince = Infinity;
server.addEventListener("online", () => {
  answersSince = Infinity;
});

/** Null if the line itself is down, or it is too early to say. */
export async function findObstacle() {
  const problem = await ask().catch(() => null);
  answersSince = problem && !server.online ? Math.min(answersSince, server.failures) : Infinity;
  return server.failures - answersSince >= FAILURES_NEEDED ? problem : null;
}

/** @returns {Promise<string | null>} */
async function ask() {
  const query = new URLSearchParams({ origin: location.origin });
  const answer = await fetch(address(`/ws/problem?${query}`), { redirect: "manual" });
  if (answer.type === "opaqueredirect" || answer.status === 401)
    return t("The login in front of this site has run out.");
  return answer.ok ? (await answer.json()).problem : null;
}
