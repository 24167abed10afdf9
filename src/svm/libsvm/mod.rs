//! LIBSVM's text formats: data, models and scaling ranges.

mod data;
mod scan;

pub use data::{LibsvmData, read_libsvm};
