//! From texts to a sparse matrix of terms, and latent semantic indexing on it.

mod index;
mod lsi;
mod passages;
mod words;

pub use index::{Hit, Index, IndexSettings, MAX_DOCUMENTS, Weighting, ranked};
pub use lsi::Lsi;
pub use passages::{Span, paragraphs, snippet};
pub use words::Analyzer;
