import { LitElement } from "lit";

/** An element for use inside a lab, where it takes the lab's style sheet. */
export class InnerElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A course page may include the script twice. */
export function define(name: string, element: CustomElementConstructor): void {
  if (!customElements.get(name)) customElements.define(name, element);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
