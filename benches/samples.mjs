// Seeded data for the benchmarks.

/** A source of numbers from −0.5 to 0.5. */
export function uniform() {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647 - 0.5;
  };
}

/** Rows of 28 × 28 values that wander in both directions, so that their variances fall off as in real pictures. */
export function pictures(rows) {
  const [side, cols, next] = [28, 784, uniform()];
  const data = new Float64Array(rows * cols);
  for (let at = 0; at < data.length; at++) {
    const [left, above] = [at % side > 0 ? data[at - 1] : 0, at % cols >= side ? data[at - side] : 0];
    data[at] = 0.49 * (left + above) + next();
  }
  return { rows, cols, data };
}

export const noise = (rows, cols) => ({
  rows,
  cols,
  data: Float64Array.from({ length: rows * cols }, uniform()),
});
