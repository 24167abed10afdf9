//! Judging a model: stratified splits, the confusion matrix, the ROC curve, reliability and residuals.
//!
//! Classes are numbered from 0.

mod confusion;
mod reliability;
mod residuals;
mod roc;
mod split;

pub use confusion::{Confusion, accuracy, class_counts, majority_class};
pub use reliability::{Chances, ReliabilityBin, decide};
pub use residuals::Residuals;
pub(crate) use residuals::{mean, moments};
pub use roc::Roc;
pub use split::{Split, stratified_folds, stratified_split};
