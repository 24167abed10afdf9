// How "marginlab/element" starts: the bundler that imports it fetches the chunks in its own way.
import { loader } from "../loader";
import { requireBrowser } from "./browser";

export function start(name: string, imports: Record<string, () => Promise<unknown>>): void {
  if (requireBrowser()) loader(async (chunk) => imports[chunk]?.()).run(name);
}
