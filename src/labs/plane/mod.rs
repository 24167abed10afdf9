//! What the labs on labelled points in the plane share: the points, the kernel's settings, the decision field.

mod field;
mod kernel;
mod points;
mod presets;

pub use field::{Decisions, two_class_field};
pub use kernel::{KernelChoice, KernelSettings, cost};
pub use points::{PointSettings, Points, class_name, plane_plot, support_marks};
pub use presets::Preset;
