// Fetches the parts of the page that come later.

import { server } from "./connection.js";

const RETRY_MS = 1000;

export const isOutdated = () => server.online && server.release !== document.documentElement.dataset.release;

/** Waits out a lost signal. @template Module @param {() => Promise<Module>} load @returns {Promise<Module>} */
export async function loadPatiently(load, isWanted = () => true) {
  while (isWanted()) {
    try {
      return await load();
    } catch (error) {
      if (isOutdated()) break;
      console.warn(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  if (isWanted()) location.reload(); // The server no longer has this release's files.
  return new Promise(() => {});
}
