// A lecturer's own data: `src="…"`, `test-src="…"`, or <script type="text/plain" data-input="…"> inside the element.
import type { InputFile } from "../engine/protocol";
import { readFiles } from "../ui/file-picker";

/** `src` feeds the input "data", and `<name>-src` any other. */
export const inputOfAttribute = (name: string): string | undefined =>
  name === "src" ? "data" : /^([a-z-]+)-src$/.exec(name)?.[1];

async function fetchFile(address: string): Promise<File> {
  const response = await fetch(address).catch(() => {
    throw new Error(
      `${address} could not be loaded. On another site it needs a CORS header; inline data needs none.`,
    );
  });
  if (!response.ok) throw new Error(`${address} could not be loaded (HTTP ${response.status}).`);
  return new File([await response.blob()], address.replace(/[?#].*/, "").replace(/.*\//, ""));
}

/** The element's children may still be on their way while the page is being parsed. */
const parsed = () =>
  document.readyState === "loading" &&
  new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));

export async function readHostData(element: Element): Promise<Map<string, InputFile[]>> {
  await parsed();
  const sources = new Map<string, (File | Promise<File>)[]>();
  const add = (input: string, file: File | Promise<File>) =>
    sources.set(input, [...(sources.get(input) ?? []), file]);
  for (const { name, value } of element.attributes) {
    const input = inputOfAttribute(name);
    if (input && value) add(input, fetchFile(value));
  }
  for (const { dataset, text } of element.querySelectorAll("script")) {
    add(dataset.input ?? "data", new File([text.trim()], dataset.name ?? "inline data"));
  }
  const read = [...sources].map(
    async ([input, files]) => [input, await readFiles(await Promise.all(files))] as const,
  );
  return new Map(await Promise.all(read));
}
