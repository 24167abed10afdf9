//! Eigendecomposition, the SVD, principal component analysis, and the geometry of many dimensions.
//!
//! Vectors are the rows of a [`Matrix`](crate::matrix::Matrix), so that every inner loop is contiguous.
//! Values come in falling order, and signs follow [`vector::needs_flip`].

mod bidiagonal;
mod block;
mod dense;
mod eigen;
pub mod geometry;
mod householder;
mod jacobi;
mod lanczos;
mod operator;
mod panel;
mod pca;
mod plane;
mod product;
mod svd;
mod tridiagonal;
mod truncated;
pub mod vector;

pub use eigen::{Eigen, symmetric_eigen};
pub use pca::{Components, Divisor, Pca, PcaSettings};
pub use plane::{Plane, leading_plane};
pub use product::{gram, product};
pub(crate) use svd::leading_svd;
pub use svd::{Svd, svd};
pub(crate) use truncated::truncated_svd;

/// The most singular vectors or components that one call computes.
pub const MAX_RANK: usize = 2_500;
/// The most rows or columns of a matrix to decompose.
pub const MAX_SIDE: usize = 5_000_000;

/// Refuses a shape or rank whose factors would not fit in memory, or would take many minutes.
fn check_factors(rows: usize, cols: usize, rank: usize) -> crate::Result<()> {
    ensure!(
        rows.max(cols) <= MAX_SIDE,
        TooLarge,
        "A matrix of {rows} × {cols} is past the limit of {MAX_SIDE} rows or columns."
    );
    check_rank(rows, cols, rank)?;
    crate::matrix::check_size(rank, rows + cols).map_err(|error| error.within("The factors"))
}

fn check_rank(rows: usize, cols: usize, rank: usize) -> crate::Result<()> {
    ensure!(
        rank <= MAX_RANK,
        TooLarge,
        "{rank} components of a {rows} × {cols} matrix are past the limit of {MAX_RANK}; ask for fewer."
    );
    Ok(())
}
