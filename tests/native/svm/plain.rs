//! The textbook method with nothing tuned: scalar, double precision, the whole Gram matrix, no shrinking.

use marginlab::matrix::{Matrix, Rows};
use marginlab::svm::{Kernel, Model};

/// The largest dual objective, by steps on the most violating pair.
pub fn best_objective(x: &Matrix, signs: &[f64], kernel: Kernel, c: f64) -> f64 {
    let count = x.rows();
    let gram = Matrix::from_fn(count, count, |i, j| kernel.value(x.row(i), x.row(j)));
    let (mut betas, mut slopes) = (vec![0.0; count], signs.to_vec());
    loop {
        let headroom = |i: usize| (signs[i] * c).max(0.0) - betas[i];
        let legroom = |j: usize| betas[j] - (signs[j] * c).min(0.0);
        let by_slope = |a: &usize, b: &usize| slopes[*a].total_cmp(&slopes[*b]);
        let i = (0..count).filter(|&i| headroom(i) > 1e-12).max_by(by_slope).unwrap();
        let j = (0..count).filter(|&j| legroom(j) > 1e-12).min_by(by_slope).unwrap();
        if slopes[i] - slopes[j] < 1e-5 {
            return (0..count).map(|k| betas[k] * (signs[k] + slopes[k]) / 2.0).sum();
        }
        let curvature = (gram[(i, i)] + gram[(j, j)] - 2.0 * gram[(i, j)]).max(1e-12);
        let step = ((slopes[i] - slopes[j]) / curvature).min(headroom(i)).min(legroom(j));
        betas[i] += step;
        betas[j] -= step;
        (0..count).for_each(|k| slopes[k] -= step * (gram[(i, k)] - gram[(j, k)]));
    }
}

/// Decision values straight from the formula, for a model without a scaler.
pub fn decision(model: &Model, x: &Rows) -> Matrix {
    let (x, vectors) = (x.dense().unwrap(), model.vectors.to_dense().unwrap());
    Matrix::from_fn(x.rows(), model.machines.len(), |row, machine| {
        let machine = &model.machines[machine];
        let kernel =
            machine.vectors.iter().map(|&at| model.kernel.value(vectors.row(at as usize), x.row(row)));
        machine.bias + kernel.zip(&machine.coefficients).map(|(value, weight)| value * weight).sum::<f64>()
    })
}
