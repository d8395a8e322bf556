// What the operator has chosen: the site's name, and the path that it lives under.
// Everywhere else a path is written as if the site were at the root.

export const SITE_NAME = document.documentElement.dataset.name ?? "";
export const ROOT = document.documentElement.dataset.root ?? "";

/** What the browser needs for one of the site's paths. Any other address stays. @param {string} path */
export const address = (path) => (path.startsWith("/") ? ROOT + path : path);

/** @param {string} pathname */
export const isOnSite = (pathname) => `${pathname}/`.startsWith(`${ROOT}/`);

/** @param {string} pathname */
export const pathOf = (pathname) => (isOnSite(pathname) ? pathname.slice(ROOT.length) || "/" : pathname);

export const here = () => pathOf(location.pathname);

/** The same as `here`, without its escapes. It never throws. */
export const decodedPath = () => new URLSearchParams(`path=${here()}`).get("path") ?? "";
