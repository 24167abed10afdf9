//! What the labs on points without classes share: the points, and the function that one machine makes of them.

mod source;
pub mod suited;
mod sum;

use marginlab::svm::Model;
pub use source::{Draw, ScatterSettings};
pub use sum::KernelSum;

use super::Outcome;
use super::plane::{Fitted, Points};
use super::settings::matrix_text;

/// Each training row's signed coefficient, and whether it is at its bound.
pub fn coefficients(function: &Model, rows: usize) -> Vec<(f64, bool)> {
    let machine = &function.machines[0];
    let mut all = vec![(0.0, false); rows];
    let support = machine.fit.iter().flat_map(|fit| fit.support.iter().zip(&fit.bounded));
    for ((&row, &is_bounded), &coefficient) in support.zip(&machine.coefficients) {
        all[row as usize] = (coefficient, is_bounded);
    }
    all
}

/// What `fit` makes of the points, with all that the editors start from. If it fails, they are shown alone.
pub async fn fitted<F>(
    points: &Points,
    fit: impl Future<Output = marginlab::Result<Outcome<F>>>,
) -> Outcome<Fitted<F>> {
    let attempt = if points.places.is_empty() {
        Err(error!(NotEnoughData, "There are no points yet. Click in the figure to add some."))
    } else {
        fit.await
    };
    let alone = |error: marginlab::Error| {
        let plot = points.frame.plot("field", "Points").mark(points.mark_of(0).listed("Point"));
        Outcome::new(Fitted { fit: None }, vec![plot.summary("Nothing is fitted.")]).notes([error.message])
    };
    attempt
        .map_or_else(alone, Fitted::of)
        .derive("points", matrix_text(&points.matrix()))
        .derive("axis-names", points.frame.names.join("\n"))
        .derive("frame", points.frame.text())
}
