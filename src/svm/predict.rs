//! Decision values for many rows at once.
//!
//! The rows go into panels small enough for the processor's cache. Each support vector gives one kernel
//! row against a panel, which every machine that uses the vector then shares.

use std::borrow::Cow;

use wide::{f32x4, f64x4};

use super::gram::{BLOCK, Encoded, Encoder, Lanes, Layout, Magnitude, Panel, accumulate, filled};
use super::solver::SLICE;
use super::{Kernel, Model};
use crate::Result;
use crate::matrix::{Matrix, Rows, check_size};
use crate::progress::Progress;

/// Models with fewer support vectors always use double precision.
const MIN_SINGLE: usize = 64;
/// The most that single precision may move a decision value: a tenth of the solver's usual tolerance.
const MAX_SINGLE_ERROR: f64 = 1e-4;

impl Model {
    /// One column a machine, above zero for its positive class.
    ///
    /// Dense rows must be as wide as the training rows. Sparse rows may have any width, as in LIBSVM's
    /// files, where a feature that is not mentioned is zero.
    pub async fn decision(&self, x: &Rows, progress: &Progress) -> Result<Matrix> {
        check_size(x.rows(), self.machines.len())?;
        let mut decisions = Matrix::zeros(x.rows(), self.machines.len());
        self.visit_decisions(x, &mut |row, values| decisions.row_mut(row).copy_from_slice(values), progress)
            .await?;
        Ok(decisions)
    }

    /// The class of each row, as an index into [`classes`](Self::classes).
    pub async fn predict(&self, x: &Rows, progress: &Progress) -> Result<Vec<usize>> {
        let mut classes = Vec::with_capacity(x.rows());
        self.visit_decisions(x, &mut |_, values| classes.push(self.vote(values)), progress).await?;
        Ok(classes)
    }

    /// Calls `visit(row, decision values)` for each row in order.
    pub(super) async fn visit_decisions(
        &self,
        x: &Rows,
        visit: &mut dyn FnMut(usize, &[f64]),
        progress: &Progress,
    ) -> Result<()> {
        self.check_width(x)?;
        let x = match &self.scaler {
            Some(scaler) => Cow::Owned(scaler.apply(x)?),
            None => Cow::Borrowed(x),
        };
        let expansion = Expansion::new(self, &x);
        let (batch, mut work) = (expansion.batch(), 0);
        let mut values = expansion.biases.clone();
        for start in (0..x.rows()).step_by(batch) {
            let rows: Vec<usize> = (start..x.rows().min(start + batch)).collect();
            let sums = if expansion.single {
                expansion.sums::<f32x4>(&x, &rows)
            } else {
                expansion.sums::<f64x4>(&x, &rows)
            };
            for (at, &row) in rows.iter().enumerate() {
                for (machine, value) in values.iter_mut().enumerate() {
                    *value = sums[(machine, at)] + expansion.biases[machine];
                }
                ensure!(
                    values.iter().all(|value| value.is_finite()),
                    NumericFailure,
                    "The kernel values of row {row} (counting from 0) overflow."
                );
                visit(row, &values);
            }
            work += expansion.cost * batch as u64;
            if work > SLICE {
                work = 0;
                progress.report("Predicting", (start + rows.len()) as f64 / x.rows() as f64).await;
            }
        }
        Ok(())
    }

    fn check_width(&self, x: &Rows) -> Result<()> {
        let (given, needed) = (x.cols(), self.vectors.cols());
        let fits = given == needed || (self.features.is_none() && given > needed);
        ensure!(
            fits || x.rows() == 0 || matches!(x, Rows::Sparse(_)),
            ShapeMismatch,
            "The rows have {given} features, but the model has {needed}."
        );
        Ok(())
    }
}

/// An encoded support vector, and its `(machine, coefficient)` in each machine that uses it.
type Term = (Encoded, Vec<(usize, f64)>);

/// The sums Σ coefficient × K(vector, ·) of all machines.
struct Expansion {
    encoder: Encoder,
    terms: Vec<Term>,
    biases: Vec<f64>,
    single: bool,
    /// About the cycles that one row takes.
    cost: u64,
}

impl Expansion {
    fn new(model: &Model, x: &Rows) -> Self {
        let vectors = Rows::Sparse(model.vectors.clone());
        let linear = model.kernel == Kernel::Linear;
        let encoder = Encoder::new(model.kernel, &vectors, (!linear).then_some(&[x]));
        let mut terms: Vec<Term> =
            (0..vectors.rows()).map(|row| (encoder.encoded(&vectors, row), Vec::new())).collect();
        let mut biases: Vec<f64> = model.machines.iter().map(|machine| machine.bias).collect();
        let mut heaviest = 0.0_f64;
        if linear {
            terms = normals(model, &terms, encoder.width());
            biases.iter_mut().zip(&terms).for_each(|(bias, term)| *bias += encoder.along_shift(&term.0));
        } else {
            for (index, machine) in model.machines.iter().enumerate() {
                for (&vector, &coefficient) in machine.vectors.iter().zip(&machine.coefficients) {
                    terms[vector as usize].1.push((index, coefficient));
                    heaviest = heaviest.max(coefficient.abs());
                }
            }
        }

        // Only the Gaussian kernel is bounded however far out the new rows lie.
        let norm = terms.iter().fold(0.0, |norm, term| encoder.scaled_norm(&term.0).max(norm));
        let error = f64::from(f32::EPSILON) * Magnitude::new(&encoder, norm).error * heaviest.max(1.0);
        let single = model.kernel.is_radial() && terms.len() >= MIN_SINGLE && error < MAX_SINGLE_ERROR;
        let cost = terms.iter().map(|term| (2 + term.0.terms.len() / 4 + term.1.len()) as u64).sum();
        Self { encoder, terms, biases, single, cost }
    }

    /// How many rows to take at once.
    fn batch(&self) -> usize {
        let cached = match self.encoder.layout {
            Layout::Dense => (8192 / self.encoder.width().max(1)).clamp(64, 256),
            Layout::Bits { .. } => 512,
            Layout::Sparse => 2048,
        };
        cached.min(1 + (1 << 20) / self.biases.len()).next_multiple_of(BLOCK)
    }

    /// One row a machine, one column for each of `rows`.
    fn sums<V: Lanes>(&self, x: &Rows, rows: &[usize]) -> Matrix {
        let panel = Panel::<V>::new(&self.encoder, x, rows);
        let mut values = filled(rows.len(), 0.0);
        let mut sums = Matrix::zeros(self.biases.len(), values.len() * BLOCK);
        for (vector, uses) in &self.terms {
            panel.kernel_row(vector, &mut values);
            for &(machine, coefficient) in uses {
                accumulate(sums.row_mut(machine), coefficient, &values);
            }
        }
        sums
    }
}

/// A linear machine needs one term only: its normal w.
fn normals(model: &Model, vectors: &[Term], width: usize) -> Vec<Term> {
    let normal = |(index, machine): (usize, &super::Machine)| {
        let mut weights = vec![0.0; width];
        for (&vector, coefficient) in machine.vectors.iter().zip(&machine.coefficients) {
            for &(slot, value) in &vectors[vector as usize].0.terms {
                weights[slot as usize] += coefficient * value;
            }
        }
        let terms = (0..).zip(weights).filter(|term| term.1 != 0.0).collect();
        (Encoded { terms, norm: 0.0 }, vec![(index, 1.0)])
    };
    model.machines.iter().enumerate().map(normal).collect()
}
