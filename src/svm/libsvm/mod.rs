//! LIBSVM's text formats: data, models and scaling ranges.

mod data;
mod read_model;
mod scan;
mod write_model;

pub use data::{LibsvmData, read_libsvm, renumbered};

/// The column of a support vector's line that holds its coefficient against another class.
fn coefficient_column(own: usize, other: usize) -> usize {
    other - usize::from(other > own)
}
