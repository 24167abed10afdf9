// How the site's own scripts start. They load chunks as classic scripts, because module scripts and `fetch`
// need a CORS header, which many course hosts do not send.
import { loader } from "../loader";
import { requireBrowser } from "./browser";

/** A script reports no progress, so this must be enough for the largest chunk on a poor line. */
const PATIENCE_MS = 60_000;

const NO_SITE =
  "margin-lab.js was copied into this page, and cannot find the rest of its site. " +
  "Use margin-lab-whole.js in its place, or give its script element the site's address as data-site.";

/** A module script is never the current one. */
const entry = (document.currentScript ??
  document.querySelector('script[src*="margin-lab.js"]')) as HTMLScriptElement | null;

function siteOf(script: HTMLScriptElement | null): string | undefined {
  const given = script?.dataset.site?.replace(/\/?$/, "/");
  if (given) return new URL(given, document.baseURI).href;
  return script?.src && !/^(blob|data):/.test(script.src) ? new URL(".", script.src).href : undefined;
}

// Read now, since a site that navigates without reloading changes what a relative address means.
const site = siteOf(entry);

function download(name: string): Promise<unknown> {
  if (!site) return Promise.reject(new Error(NO_SITE));
  const script = document.createElement("script");
  script.src = `${site}chunks/${name}`;
  script.nonce = entry?.nonce;
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`${script.src} could not be loaded. Check the connection.`));
    script.onload = resolve;
    script.onerror = fail;
    setTimeout(fail, PATIENCE_MS);
    document.head.append(script);
  }).finally(() => script.remove());
}

/** The chunk, and all that it needs at once, stand before this script in the same file. */
export function start(name: string): void {
  if (requireBrowser()) loader(download, site).run(name);
}
