//! The principal axes, by the method that suits the shape of the data.

use super::Components;
use super::columns::Columns;
use crate::Result;
use crate::linalg::jacobi::orthonormalize;
use crate::linalg::lanczos::Lanczos;
use crate::linalg::operator::apply_symmetric;
use crate::linalg::product::{Lie, dot_products, gram_of};
use crate::linalg::svd::{is_small, svd};
use crate::linalg::vector::orient;
use crate::linalg::{Eigen, MAX_RANK, Svd, check_rank, gram, truncated_svd};
use crate::matrix::{Matrix, Rows, check_size};
use crate::progress::Progress;

/// The share of the largest variance that rounding in the covariance matrix can reach.
const COVARIANCE_NOISE: f64 = 1e-14;

/// The eigenproblem of `XᵀX`, where `X` is the data centred and times a factor for each column.
pub struct Problem<'a> {
    pub x: &'a Rows,
    pub columns: &'a Columns,
    pub factors: &'a [f64],
    /// The trace of `XᵀX`.
    pub total: f64,
    pub wanted: Components,
}

impl Problem<'_> {
    pub async fn solve(&self, progress: &Progress) -> Result<Eigen> {
        let (rows, cols) = (self.x.rows(), self.x.cols());
        if let Rows::Sparse(sparse) = self.x
            && !is_small(rows, cols)
            && (sparse.parts().2.len() as u64) < rows as u64 * cols as u64 / 4
        {
            let centred = self.columns.centre_sparse(sparse, self.factors);
            let solve = async |count, progress: &Progress| {
                truncated_svd(&centred, count, progress).await.map(squared)
            };
            return self.enough(solve, progress).await;
        }
        let dense = self.x.dense()?;
        let (data, mean, factors) = (dense.data(), &self.columns.mean[..cols], &self.factors[..cols]);
        let centred = move |row: usize, col: usize| (data[row * cols + col] - mean[col]) * factors[col];
        if is_small(rows, cols) || rows.min(cols) > MAX_RANK {
            let centred = Matrix::from_fn(rows, cols, centred).into();
            let solve =
                async |count, progress: &Progress| svd(&centred, Some(count), progress).await.map(squared);
            return self.enough(solve, progress).await;
        }
        let mut found = if cols <= rows {
            let scatter =
                gram_of(cols, rows, Lie::InColumns, |col, row| centred(row, col), &progress.part(0.0, 0.7))
                    .await;
            self.leading_of(&scatter, &progress.part(0.7, 1.0)).await?
        } else {
            // `XXᵀ` is the smaller matrix and has the same eigenvalues; `Xᵀ` turns its vectors into axes.
            let inner = gram(rows, cols, centred, &progress.part(0.0, 0.5)).await;
            let Eigen { values, vectors } = self.leading_of(&inner, &progress.part(0.5, 0.7)).await?;
            let (shape, progress) = ([values.len(), cols, rows], progress.part(0.7, 1.0));
            let mut vectors = dot_products(
                shape,
                |k, row| vectors[(k, row)],
                |col, row| centred(row, col),
                &progress.nth(0, 2),
            )
            .await;
            let known = values.partition_point(|&value| value > 0.0);
            orthonormalize(&mut vectors, known, &progress.nth(1, 2)).await;
            Eigen { values, vectors }
        };
        for row in 0..found.values.len() {
            orient(found.vectors.row_mut(row));
        }
        Ok(found)
    }

    async fn leading_of(&self, gram: &Matrix, progress: &Progress) -> Result<Eigen> {
        let mut lanczos = Lanczos::new(gram.rows(), COVARIANCE_NOISE / 100.0, |x: &[f64], y: &mut [f64]| {
            apply_symmetric(gram, x, y)
        });
        let solve = async |count, progress: &Progress| lanczos.leading(count, progress).await;
        let mut found = self.enough(solve, progress).await?;
        let floor = COVARIANCE_NOISE * found.values[0];
        found.values.iter_mut().filter(|value| **value <= floor).for_each(|value| *value = 0.0);
        Ok(found)
    }

    /// Asks `solve` for the wanted number of pairs, or for ever more until they hold the wanted share.
    async fn enough(
        &self,
        mut solve: impl AsyncFnMut(usize, &Progress) -> Result<Eigen>,
        progress: &Progress,
    ) -> Result<Eigen> {
        let most = self.x.rows().min(self.x.cols());
        let (mut count, share) = match self.wanted {
            Components::All => (most, None),
            Components::Count(count) => (count.min(most), None),
            Components::Retain(share) => (most.min(80), Some(share)),
        };
        let mut progress = progress.clone();
        loop {
            check_rank(self.x.rows(), self.x.cols(), count)?;
            check_size(count, self.x.cols()).map_err(|error| error.within("The components"))?;
            let Some(share) = share else { return solve(count, &progress).await };
            let mut found = solve(count, &progress.part(0.0, 0.5)).await?;
            let needed = super::count_to_retain(found.values.iter().map(|value| value / self.total), share);
            if let Some(needed) = needed.or((count == most).then_some(most)) {
                found.values.truncate(needed);
                found.vectors = found.vectors.select(&(0..needed).collect::<Vec<_>>());
                return Ok(found);
            }
            (count, progress) = (most.min(count * 5 / 2), progress.part(0.5, 1.0));
        }
    }
}

fn squared(svd: Svd) -> Eigen {
    Eigen { values: svd.s.iter().map(|value| value * value).collect(), vectors: svd.vt }
}
