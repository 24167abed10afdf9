import { html, type TemplateResult } from "lit";
import { chapters, type Entry } from "../labs/registry";
import { labHash } from "./link";

const card = ({ id, title, question }: Entry) =>
  html`<li><a href=${labHash(id)}><b>${title}</b><span>${question}</span></a></li>`;

/** A live figure, and a map of the chapters. */
export const home = (theme: string): TemplateResult => html`
  <section class="hero">
    <div>
      <h1>Learn it by moving it.</h1>
      <p>Information, high dimensions and support vector machines, in labs where every figure answers your hand
        and every formula shows its numbers.</p>
      <p>Start with this one: drag a point, and watch the boundary follow.</p>
      <div class="buttons">
        <a class="action primary" href=${labHash("svm")}>Open the playground</a>
        <a class="action" href=${labHash("workbench")}>Use your own data</a>
      </div>
    </div>
    <margin-lab lab="svm" size="70" c="10" theme=${theme} hide="question controls stats formula explanation tries exercises"></margin-lab>
  </section>
  ${chapters.map(
    ({ title, blurb, labs }, index) => html`<section class="chapter">
      <div><h2><span aria-hidden="true">${index + 1}</span>${title}</h2><p>${blurb}</p></div>
      <ul>${labs.map(card)}</ul>
    </section>`,
  )}`;
