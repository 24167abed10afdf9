// One lab on the map of the course.
import { html, nothing, type TemplateResult } from "lit";
import type { Entry } from "../labs/registry";
import { course, lessonHash } from "../lessons/course";
import { stepsSeen } from "../lessons/progress";
import { labHash } from "./link";

function progress(id: string, steps: number): TemplateResult {
  const seen = Math.min(stepsSeen(id), steps);
  const text =
    seen === steps ? "Finished" : seen > 0 ? `${seen} of ${steps} steps` : `Lesson, ${steps} steps`;
  return html`<span class="seen ${seen === steps ? "finished" : ""}" .style=${`--seen: ${(100 * seen) / steps}%`}>${text}</span>`;
}

/** The whole card leads to the lesson, or to the lab if it has none. `picture` is SVG from the build. */
export function card({ id, title, question }: Entry, picture = ""): TemplateResult {
  const lesson = course.find((lesson) => lesson.id === id);
  return html`<li class="card">
    <div class="picture" aria-hidden="true" .innerHTML=${picture}></div>
    <h3><a href=${lesson ? lessonHash(id) : labHash(id)}>${title}</a></h3>
    <p>${question}</p>
    <div class="card-foot">
      ${lesson ? progress(id, lesson.steps) : nothing}
      <a href=${labHash(id)} aria-label="Open the lab: ${title}">Open the lab</a>
    </div>
  </li>`;
}
