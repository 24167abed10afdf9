// What the build's plugins make of these imports; see scripts/build/plugins.mjs.

declare module "*.css" {
  const text: string;
  export default text;
}

/** Any file, gzipped and in base64, for `unpack`. */
declare module "packed:*" {
  const packed: string;
  export default packed;
}

/** A module bundled on its own, as source text. */
declare module "source:*" {
  const source: string;
  export default source;
}

/** A font cut down to the characters that the labs use, in base64. */
declare module "font:*" {
  const base64: string;
  export default base64;
}

/** The folder of the site that this code came from, ending in "/". A page in one file, a bundle and a notebook have none. */
declare const siteAddress: string | undefined;
