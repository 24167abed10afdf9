//! From a table to a classifier, with every step fitted on training rows only.

mod encode;

pub use encode::{Encoder, Input, MAX_CATEGORIES};
