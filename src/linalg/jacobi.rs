//! The dense SVD: pivoted QR, then one-sided Jacobi on the triangle (Drmač and Veselić, 2008).
//!
//! Rotations make the rows of `R` orthogonal, and their lengths are then the singular values. No product
//! `AᵀA` is formed, so small values keep their digits.

use super::householder::{NEGLIGIBLE, Qr};
use super::svd::Triplets;
use super::vector::{dot, falling_order, magnitude, normalize, orthogonalize, rotate, scale, unit_factor};
use crate::Result;
use crate::matrix::Matrix;
use crate::progress::Progress;

const MAX_SWEEPS: usize = 60;

/// The `rank` leading triplets of a matrix with no more rows than columns.
pub async fn wide_svd(mut a: Matrix, rank: usize, progress: &Progress) -> Result<Triplets> {
    let unit = unit_factor(magnitude(a.data()));
    scale(a.data_mut(), unit);
    let qr = Qr::new(a, &progress.part(0.0, 0.3)).await;
    let mut rows = qr.r.clone();
    let turns = orthogonalize_rows(&mut rows, &progress.part(0.3, 0.8)).await?;

    let lengths: Vec<f64> = (0..rows.rows())
        .map(|row| normalize(rows.row_mut(row)))
        .map(|length| if length < NEGLIGIBLE { 0.0 } else { length })
        .collect();
    let order = &falling_order(&lengths)[..rank];
    let mut short = rows.select(order);
    orthonormalize(&mut short, order.partition_point(|&row| lengths[row] > 0.0), &progress.part(0.8, 0.85))
        .await;
    let long = qr.expand(&turns.select(order), &progress.part(0.85, 1.0)).await;
    Ok(Triplets { values: order.iter().map(|&row| lengths[row] / unit).collect(), short, long })
}

/// Rotates pairs of rows until all are orthogonal, and returns the product of the rotations.
async fn orthogonalize_rows(rows: &mut Matrix, progress: &Progress) -> Result<Matrix> {
    let n = rows.rows();
    let tolerance = 2.0 * f64::EPSILON * (n as f64).sqrt();
    let mut turns = Matrix::from_fn(n, n, |i, j| f64::from(i == j));
    let mut squares: Vec<f64> = rows.iter_rows().map(|row| dot(row, row)).collect();
    for sweep in 0..MAX_SWEEPS {
        let mut settled = true;
        for p in 0..n {
            for q in p + 1..n {
                if squares[p].min(squares[q]) < NEGLIGIBLE * NEGLIGIBLE {
                    continue;
                }
                let overlap = dot(rows.row(p), rows.row(q));
                // Stricter than convergence needs, so that the small entries of a vector keep their digits too.
                if overlap.abs() <= tolerance * squares[p].min(squares[q]) {
                    continue;
                }
                settled &= overlap.abs() <= tolerance * squares[p].sqrt() * squares[q].sqrt();
                let cotangent = (squares[q] - squares[p]) / (2.0 * overlap);
                let tangent = cotangent.signum() / (cotangent.abs() + cotangent.hypot(1.0));
                let cosine = (1.0 + tangent * tangent).sqrt().recip();
                rotate(rows.data_mut(), n, [p, q], cosine, cosine * tangent);
                rotate(turns.data_mut(), n, [p, q], cosine, cosine * tangent);
                for (row, change) in [(p, -tangent * overlap), (q, tangent * overlap)] {
                    let cancels = change < -0.5 * squares[row];
                    squares[row] =
                        if cancels { dot(rows.row(row), rows.row(row)) } else { squares[row] + change };
                }
            }
            // The number of sweeps is not known, but is seldom above ten.
            let sweeps = sweep as f64 + p as f64 / n as f64;
            progress.report("Rotating", 1.0 - (-sweeps / 5.0).exp()).await;
        }
        if settled {
            return Ok(turns);
        }
    }
    Err(error!(NumericFailure, "The singular values did not converge in {MAX_SWEEPS} sweeps."))
}

/// Makes the rows orthonormal. Those from `known` on belong to values of 0, and are replaced.
pub async fn orthonormalize(basis: &mut Matrix, known: usize, progress: &Progress) {
    let n = basis.cols();
    // How much of each coordinate axis the rows so far span: the least covered is the safest to start from.
    let mut covered = vec![0.0; n];
    for row in 0..basis.rows() {
        let mut vector = basis.row(row).to_vec();
        if row >= known {
            vector.fill(0.0);
            vector[(0..n).fold(0, |best, j| if covered[j] < covered[best] { j } else { best })] = 1.0;
        }
        orthogonalize(&mut vector, &basis.iter_rows().take(row));
        normalize(&mut vector);
        basis.row_mut(row).copy_from_slice(&vector);
        covered.iter_mut().zip(vector).for_each(|(share, value)| *share += value * value);
        progress.report("Finding directions", row as f64 / basis.rows() as f64).await;
    }
}
