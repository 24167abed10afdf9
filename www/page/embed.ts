// embed.html: one lab without navigation, for an iframe. Everything comes from the address.
import "../element/margin-lab";
import { EXERCISE_ATTRIBUTES } from "../element/exercises";
import { inputOfAttribute } from "../element/host-data";
import { loadDeclarations } from "../generated/declarations";
import { readQuery } from "./link";

const ELEMENT_ATTRIBUTES = ["lab", "hide", "theme", ...EXERCISE_ATTRIBUTES];

const { values } = readQuery(`${location.search}&${location.hash.slice(1)}`);
const element = document.createElement("margin-lab");
const main = document.createElement("main");
document.body.append(main);
document.body.style.margin = "0";

function show(settings: { name: string }[]): void {
  // Only known names, since an address could otherwise set an event handler.
  const known = [...ELEMENT_ATTRIBUTES, ...settings.map(({ name }) => name)];
  for (const [name, value] of Object.entries(values)) {
    if (known.includes(name) || inputOfAttribute(name)) element.setAttribute(name, value);
  }
  main.append(element);
}

// If the download fails, the element tries it again and says what went wrong.
loadDeclarations(values.lab ?? "").then(show, () => show([]));

const tellHost = (message: unknown) => parent.postMessage(message, "*");

new ResizeObserver(() => {
  const resize = { subject: "lti.frameResize", height: Math.ceil(element.getBoundingClientRect().height) };
  tellHost(resize);
  // Older releases of Canvas read only text.
  tellHost(JSON.stringify(resize));
}).observe(element);

element.addEventListener("exercise", (event) =>
  tellHost({ subject: "marginlab.exercise", ...(event as CustomEvent).detail }),
);
addEventListener("hashchange", () => location.reload());
