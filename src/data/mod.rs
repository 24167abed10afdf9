//! Tables, the files they come from, and the data sets that ship with the labs.

#[cfg(feature = "full")]
mod read;
mod table;

#[cfg(feature = "full")]
pub use read::{Decimal, Format, Layout, ReadOptions, Reading, Separator, decode, limits, read_table};
pub use table::{Column, Kind, Table, Values};
