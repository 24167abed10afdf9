// Loads the chunks of the build as classic scripts. Module scripts and `fetch` need a CORS header, which
// many course hosts do not send. scripts/build/chunks.mjs writes the chunks and the call to `run`.

type Require = (name: string) => unknown;
type Load = (...names: string[]) => Promise<unknown>;
type Chunk = (module: { exports: unknown }, require: Require, load: Load) => void;

declare const marginlabChunks: Record<string, Chunk>;

const entry = document.currentScript as HTMLScriptElement;
const modules = new Map<string, { exports: unknown }>();
const downloads = new Map<string, Promise<void>>();

function download(name: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(`chunks/${name}`, entry.src).href;
    script.nonce = entry.nonce;
    script.onload = () => {
      script.remove();
      resolve();
    };
    script.onerror = () => {
      script.remove();
      downloads.delete(name);
      reject(new Error(`${script.src} could not be loaded. Check the connection, and reload the page.`));
    };
    document.head.append(script);
  });
}

/** The first name is the chunk wanted; the others are all that it needs. */
const load: Load = async (...names) => {
  for (const name of names) {
    if (!(name in marginlabChunks || downloads.has(name))) downloads.set(name, download(name));
  }
  await Promise.all(names.map((name) => downloads.get(name)));
  return run(names[0] ?? "");
};

export function run(name: string): unknown {
  let module = modules.get(name);
  if (!module) {
    module = { exports: {} };
    modules.set(name, module);
    marginlabChunks[name]?.(module, run, load);
  }
  return module.exports;
}
