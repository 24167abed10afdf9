//! A matrix seen only through its products with vectors, so that a sparse one stays sparse.

use wide::f64x2;

use super::block::{indices, load};
use super::vector::{add_scaled, add_scaled_long, dot, magnitude};
use crate::matrix::{Matrix, Sparse};

pub trait Operator {
    /// Rows, then columns.
    fn shape(&self) -> (usize, usize);
    /// About the size of the largest entry.
    fn magnitude(&self) -> f64;
    /// Sets `y = A x`.
    fn apply(&self, x: &[f64], y: &mut [f64]);
    /// Sets `y = Aᵀ x`.
    fn apply_transposed(&self, x: &[f64], y: &mut [f64]);
}

impl Operator for Matrix {
    fn shape(&self) -> (usize, usize) {
        (self.rows(), self.cols())
    }

    fn magnitude(&self) -> f64 {
        magnitude(self.data())
    }

    fn apply(&self, x: &[f64], y: &mut [f64]) {
        for (y, row) in y.iter_mut().zip(self.iter_rows()) {
            *y = dot(row, x);
        }
    }

    fn apply_transposed(&self, x: &[f64], y: &mut [f64]) {
        y.fill(0.0);
        for (&x, row) in x.iter().zip(self.iter_rows()) {
            add_scaled_long(y, x, row);
        }
    }
}

/// Sets `y = A x` from the lower triangle of a symmetric matrix, since fetching it takes most of the time.
pub fn apply_symmetric(a: &Matrix, x: &[f64], y: &mut [f64]) {
    for (index, row) in a.iter_rows().enumerate() {
        let ((blocks, rest), weight) = (row[..index].as_chunks::<8>(), x[index]);
        let ((x_blocks, x_rest), (y_blocks, y_rest)) =
            (x[..index].as_chunks::<8>(), y[..index].as_chunks_mut::<8>());
        let mut sums = [f64x2::ZERO; 4];
        for at in indices(blocks.len()) {
            let [row, x, mut y] = [blocks[at], x_blocks[at], y_blocks[at]].map(load);
            for lane in 0..4 {
                sums[lane] += row[lane] * x[lane];
                y[lane] += row[lane] * weight;
            }
            y_blocks[at] = bytemuck::cast(y);
        }
        add_scaled(y_rest, weight, rest);
        y[index] = sums.into_iter().sum::<f64x2>().reduce_add() + dot(rest, x_rest) + row[index] * weight;
    }
}

impl Operator for Sparse {
    fn shape(&self) -> (usize, usize) {
        (self.rows(), self.cols())
    }

    fn magnitude(&self) -> f64 {
        magnitude(self.parts().2)
    }

    fn apply(&self, x: &[f64], y: &mut [f64]) {
        for (row, y) in y.iter_mut().enumerate() {
            *y = self.entries(row).map(|(col, value)| value * x[col]).sum();
        }
    }

    fn apply_transposed(&self, x: &[f64], y: &mut [f64]) {
        y.fill(0.0);
        for (row, &x) in x.iter().enumerate() {
            self.entries(row).for_each(|(col, value)| y[col] += value * x);
        }
    }
}
