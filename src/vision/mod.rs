//! Grey images, and the informative fragments that classify them.

pub mod fashion;
mod image;
mod pgm;

pub use image::Image;
pub use pgm::read_pgm;
