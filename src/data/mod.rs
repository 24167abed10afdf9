//! Tables, the files they come from, and the data sets that ship with the labs.

#[cfg(feature = "full")]
mod read;
mod table;
#[cfg(feature = "full")]
mod write;

#[cfg(feature = "full")]
pub use read::{
    Decimal, Format, Layout, ReadOptions, Reading, Separator, decode, is_libsvm, limits, read_like,
    read_table,
};
pub use table::{Column, Kind, Table, Values};
#[cfg(feature = "full")]
pub use write::{as_text, write_csv};
