// The address of the site, as a person types it into the share dialog.

export type Site = { base: string; fault?: undefined } | { base?: undefined; fault: string };

const EXAMPLE = "https://example.edu/labs/";

/** A path on the course's own site serves an element or a frame, but is no link. */
export function readSite(typed: string, mayBePath: boolean): Site {
  // What was copied from the address bar names a page of the site.
  const address = typed
    .trim()
    .replace(/[?#].*/, "")
    .replace(/\/[\w-]+\.(html|js)$/, "/");
  if (!address) return { fault: `Give the address where Marginlab is published, such as ${EXAMPLE}.` };
  const base = address.replace(/\/?$/, "/");
  if (mayBePath && /^\.{0,2}\/\S*$/.test(base)) return { base };
  try {
    if (/^(https?:\/\/[^\s/]|file:\/\/)\S*$/i.test(base)) return { base: new URL(base).href };
  } catch {}
  return { fault: `That is not a web address. Give the whole of it, such as ${EXAMPLE}.` };
}
