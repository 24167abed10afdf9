// A question, as the reader meets it.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Report } from "../exercises/attempt";
import { typed } from "../ui/field";
import { number } from "../ui/format";
import { button, type Content } from "../ui/parts";
import { isReached } from "./checks";
import type { Passage } from "./fields";
import { phrase, prose, type Wiring } from "./prose";
import type { Question } from "./question";
import { answerIn, type Quiz } from "./quiz";
import type { Stage } from "./stage";

export interface Asking {
  quiz: Quiz;
  stage: Stage;
  wiring: Wiring;
  /** The same with the numbers of the step's own settings, which a typed answer is about. */
  ownWiring: Wiring;
  seed: number;
  theme: string;
  refresh(): void;
}

/** Said only where the author has set them. */
function terms(question: Question, quiz: Quiz): Content {
  const { points, attempts } = question;
  const left =
    attempts === Infinity || quiz.of(question).isRight
      ? ""
      : `, ${counted(quiz.attemptsLeft(question), "attempt")} left`;
  return points === 1 && attempts === Infinity
    ? nothing
    : html`<p class="help">${counted(points, "point")}${left}</p>`;
}

/** `count` needs a lab's module, and a lesson may have no lab. */
const counted = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

function exercise(question: Question, { quiz, wiring, seed, theme }: Asking): TemplateResult {
  const [lab, id] = question.answer.split("/");
  const take = ({ detail: { outcome, seed, answer, solutionSeen } }: CustomEvent<Report>) => {
    if (outcome !== "solution")
      quiz.attempt(question, JSON.stringify({ seed, answer }), outcome === "correct", solutionSeen);
  };
  return html`<div class="set-exercise">${prose(question.ask?.tokens ?? [], wiring)}${terms(question, quiz)}
    <margin-lab lab=${lab} exercise=${id} exercise-seed=${seed} theme=${theme} autosave="off" loading="eager"
      hide="question details explanation tries exercises work" @exercise=${take}></margin-lab>
  </div>`;
}

function entry(question: Question, { quiz, stage, wiring, refresh }: Asking): Content {
  const isSpent = quiz.attemptsLeft(question) === 0;
  const check = button("Check", () => quiz.check(question), { primary: true, disabled: isSpent });
  const draft = (text: string) => {
    quiz.drafts.set(question, text);
    quiz.feedback.delete(question);
    refresh();
  };
  if (question.kind === "goal") {
    const looksRight = question.attempts === Infinity && isReached(question.goal, stage.result);
    return html`<div class="buttons">${check}<span class="help">${looksRight ? "That looks like it." : nothing}</span></div>`;
  }
  if (question.kind === "answer") {
    return html`<div class="answer">
      <input type="text" aria-label="Your answer" placeholder="Your answer" autocomplete="off" autocapitalize="off" spellcheck="false" maxlength="60"
        .value=${live(quiz.draft(question))} @input=${(event: Event) => draft(typed(event))}
        @keydown=${({ key }: KeyboardEvent) => key === "Enter" && !isSpent && quiz.check(question)} />${check}
    </div>`;
  }
  const option = ({ text }: { text: Passage }, index: number) => html`<label class="check">
    <input type="radio" name=${question.key} .checked=${live(quiz.draft(question) === String(index))} @change=${() => draft(String(index))} />
    <span>${phrase(text.tokens, wiring)}</span></label>`;
  return html`<div role="radiogroup" aria-label="Your answer">${question.choices.map(option)}</div><div class="buttons">${check}</div>`;
}

function solution(question: Question, { stage, wiring, ownWiring }: Asking, isRight: boolean): Content {
  const { kind, answer, choices, reach } = question;
  const right = choices.find(({ isCorrect }) => isCorrect);
  const show = () => stage.lab?.view.set(reach);
  const stated = (): Content => {
    if (kind === "answer")
      return html`<p>The answer is <b>${number(answerIn(answer, stage.lab?.ownNumbers))}</b>.</p>`;
    if (right)
      return [
        html`<p>The answer is: <b>${phrase(right.text.tokens, wiring)}</b></p>`,
        prose(right.why?.tokens ?? [], wiring),
      ];
    return Object.keys(reach).length > 0
      ? html`<div class="buttons">${button("Show me", show)}</div>`
      : nothing;
  };
  return [
    isRight ? nothing : stated(),
    prose(question.solution?.tokens ?? [], kind === "answer" ? ownWiring : wiring),
  ];
}

export function card(question: Question, asking: Asking): TemplateResult {
  if (question.kind === "exercise") return exercise(question, asking);
  const { quiz, refresh } = asking;
  const wiring = question.kind === "answer" ? asking.ownWiring : asking.wiring;
  const { isRight, isRevealed } = quiz.of(question);
  const feedback = quiz.feedback.get(question);
  const isSettled = isRight || isRevealed;
  const showsHint =
    !isSettled &&
    (quiz.hinted.has(question) || (feedback && !feedback.why && quiz.of(question).attempts > 0));
  const hint = () => {
    quiz.hinted.add(question);
    refresh();
  };
  const aid = (label: string, press: () => void) =>
    html`<button type="button" class="link" @click=${press}>${label}</button>`;
  return html`<div class="question ${isRight ? "solved" : ""}" role="group" aria-label="Question">
    ${prose(question.ask?.tokens ?? [], wiring)}
    ${entry(question, asking)}${terms(question, quiz)}
    <div class="feedback ${feedback?.isRight === false ? "wrong" : ""}" role="status">
      ${feedback ? html`<b>${feedback.words}</b> ${phrase(feedback.why?.tokens ?? [], wiring)}` : isRight ? html`<b>You have answered this.</b>` : nothing}
      ${showsHint ? prose(question.hint?.tokens ?? [], wiring) : nothing}
      ${isSettled ? solution(question, asking, isRight) : nothing}
    </div>
    ${isSettled ? nothing : html`<div class="aids">${question.hint && !showsHint ? aid("Hint", hint) : nothing}${aid("Solution", () => quiz.reveal(question))}${question.points !== 1 || question.attempts < Infinity ? html`<span class="help">The solution costs the points.</span>` : nothing}</div>`}
  </div>`;
}
