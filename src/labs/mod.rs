//! The labs, one module each, and what they share.

// The labs serve the playground; they are not part of the crate's documented surface.
#![allow(missing_docs)]

#[macro_use]
pub mod settings;
mod context;
mod lab;

pub mod plane;
pub mod svm;

// Information
#[cfg(feature = "full")]
pub mod entropy;
#[cfg(feature = "full")]
pub mod feature_selection;
#[cfg(feature = "full")]
pub mod fragments;
#[cfg(feature = "full")]
mod mosaic;
#[cfg(feature = "full")]
pub mod mutual_information;

// High dimensions
#[cfg(feature = "full")]
pub mod curse;
#[cfg(feature = "full")]
mod drawing;
#[cfg(feature = "full")]
pub mod lsi;
#[cfg(feature = "full")]
pub mod pca;
#[cfg(feature = "full")]
pub mod svd;

// Support vector machines
#[cfg(feature = "full")]
pub mod kernels;
#[cfg(feature = "full")]
pub mod landmarks;
#[cfg(feature = "full")]
pub mod loss;
#[cfg(feature = "full")]
pub mod margin;
#[cfg(feature = "full")]
pub mod multiclass;
#[cfg(feature = "full")]
pub mod smo;

// Your own data
#[cfg(feature = "full")]
pub mod import;
#[cfg(feature = "full")]
pub mod workbench;

pub use context::{Context, File, Input, Store};
pub use lab::{Lab, Outcome, Visitor};

/// The registry. Only `svm` is in the first download.
pub fn visit_all(visitor: &mut impl Visitor) {
    visitor.visit::<svm::SvmLab>();
    #[cfg(feature = "full")]
    {
        // Information
        visitor.visit::<entropy::EntropyLab>();
        visitor.visit::<mutual_information::MutualInformationLab>();
        visitor.visit::<feature_selection::FeatureSelectionLab>();
        visitor.visit::<fragments::FragmentsLab>();

        // High dimensions
        visitor.visit::<curse::CurseLab>();
        visitor.visit::<pca::PcaLab>();
        visitor.visit::<svd::SvdLab>();
        visitor.visit::<lsi::LsiLab>();

        // Support vector machines
        visitor.visit::<margin::MarginLab>();
        visitor.visit::<loss::LossLab>();
        visitor.visit::<smo::SmoLab>();
        visitor.visit::<kernels::KernelsLab>();
        visitor.visit::<landmarks::LandmarksLab>();
        visitor.visit::<multiclass::MulticlassLab>();

        // Your own data
        visitor.visit::<workbench::WorkbenchLab>();
    }
}
