//! Eigenpairs of the symmetric tridiagonal matrix that Lanczos builds, by implicit QL.
//!
//! Lanczos asks often for the values and the last entry of each vector, and once for a few whole vectors.
//! So the rotations are recorded, and replayed only on the vectors that are wanted.

use super::vector::{falling_order, magnitude, rotate, unit_factor};
use crate::Result;
use crate::matrix::Matrix;
use crate::progress::Progress;

const ROTATIONS_PER_REPORT: usize = 8_192;

struct Rotation {
    row: usize,
    cosine: f64,
    sine: f64,
}

pub struct Spectrum {
    /// In falling order.
    pub values: Vec<f64>,
    /// The last entry of each eigenvector.
    pub last_entries: Vec<f64>,
    order: Vec<usize>,
    rotations: Vec<Rotation>,
}

impl Spectrum {
    /// `beside[i]` joins `diagonal[i]` to the next; its last entry is not part of the matrix.
    pub async fn new(diagonal: &[f64], beside: &[f64], progress: &Progress) -> Result<Self> {
        let n = diagonal.len();
        let unit = unit_factor(magnitude(diagonal).max(magnitude(&beside[..n - 1])));
        let [mut d, mut e] = [diagonal, beside].map(|x| x.iter().map(|x| x * unit).collect::<Vec<_>>());
        let mut last = vec![0.0; n];
        last[n - 1] = 1.0;
        let mut rotations = Vec::with_capacity(n * n);
        for top in 0..n {
            for iteration in 0.. {
                let bottom = (top..n - 1).find(|&i| e[i].abs() <= 0.5 * f64::EPSILON).unwrap_or(n - 1);
                if bottom == top {
                    break;
                }
                ensure!(iteration < 100, NumericFailure, "The eigenvalues did not converge.");
                chase_bulge(&mut d[top..=bottom], &mut e[top..=bottom], |row, cosine, sine| {
                    let row = top + row;
                    let (x, y) = (last[row], last[row + 1]);
                    (last[row], last[row + 1]) = (cosine * x - sine * y, sine * x + cosine * y);
                    rotations.push(Rotation { row, cosine, sine });
                });
            }
            if top % 64 == 63 {
                progress.report("Finding directions", 0.0).await;
            }
        }
        let order = falling_order(&d);
        let values = order.iter().map(|&i| d[i] / unit).collect();
        Ok(Self { values, last_entries: order.iter().map(|&i| last[i]).collect(), order, rotations })
    }

    /// The first `count` eigenvectors, one a column.
    pub async fn vectors(&self, count: usize, progress: &Progress) -> Matrix {
        let mut vectors = Matrix::from_fn(self.order.len(), count, |i, j| f64::from(i == self.order[j]));
        let batches = self.rotations.rchunks(ROTATIONS_PER_REPORT);
        for (index, batch) in batches.clone().enumerate() {
            for &Rotation { row, cosine, sine } in batch.iter().rev() {
                rotate(vectors.data_mut(), count, [row, row + 1], cosine, -sine);
            }
            progress.report("Finding directions", index as f64 / batches.len() as f64).await;
        }
        vectors
    }
}

/// One QL step with Wilkinson's shift on a block that has no zero beside its diagonal.
fn chase_bulge(d: &mut [f64], e: &mut [f64], mut rotated: impl FnMut(usize, f64, f64)) {
    let bottom = d.len() - 1;
    let slope = (d[1] - d[0]) / (2.0 * e[0]);
    let mut lead = d[bottom] - d[0] + e[0] / (slope + slope.hypot(1.0).copysign(slope));
    let (mut sine, mut cosine, mut moved) = (1.0, 1.0, 0.0);
    for i in (0..bottom).rev() {
        let (bulge, kept) = (sine * e[i], cosine * e[i]);
        let radius = (bulge * bulge + lead * lead).sqrt();
        e[i + 1] = radius;
        if radius == 0.0 {
            d[i + 1] -= moved;
            e[bottom] = 0.0;
            return;
        }
        (sine, cosine) = (bulge / radius, lead / radius);
        let below = d[i + 1] - moved;
        let mixed = (d[i] - below) * sine + 2.0 * cosine * kept;
        moved = sine * mixed;
        d[i + 1] = below + moved;
        lead = cosine * mixed - kept;
        rotated(i, cosine, sine);
    }
    d[0] -= moved;
    (e[0], e[bottom]) = (lead, 0.0);
}
