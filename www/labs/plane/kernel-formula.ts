import type { TemplateResult } from "lit";
import { equation, signed } from "../../ui/math";
import type { Setup } from "../lab";

/** The chosen kernel with its numbers (src/labs/plane/kernel.rs). */
export function kernelFormula(setup: Setup): TemplateResult {
  switch (setup.get("kernel")) {
    case "linear":
      return equation`K(x_i, x) = x_i \cdot x`;
    case "polynomial":
      return equation`K(x_i, x) = (x_i \cdot x + 1)^p = (x_i \cdot x + 1)^${setup.number("degree")}`;
    case "sigmoid":
      return equation`K(x_i, x) = \tanh(a\, x_i \cdot x + b) = \tanh(${setup.number("slope")}\, x_i \cdot x ${signed(setup.number("offset"))})`;
    default:
      return equation`K(x_i, x) = \exp(-\|x_i - x\|^2 / 2\sigma^2) = \exp(-${setup.number("gamma")}\, \|x_i - x\|^2)`;
  }
}
