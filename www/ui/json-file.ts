import type { InputFile } from "../engine/protocol";

export const jsonFile = (name: string, value: unknown): InputFile => ({
  name,
  bytes: new TextEncoder().encode(JSON.stringify(value)),
});

/** What `jsonFile` was given. */
export const jsonOf = <T>(file: InputFile | undefined): T | undefined =>
  file && JSON.parse(new TextDecoder().decode(file.bytes));
