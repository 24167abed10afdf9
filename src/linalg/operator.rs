//! A matrix seen only through its products with vectors, so that a sparse one stays sparse.

use super::vector::{add_scaled, dot, magnitude};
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
            add_scaled(y, x, row);
        }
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
