//! The exports behind the numeric API in `www/api`, one module a topic.

pub mod convert;
mod decompositions;
pub mod held;
pub mod info;
pub mod options;
mod svm;
mod svm_options;
pub mod table;
