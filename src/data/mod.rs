//! Tables, the files they come from, and the data sets that ship with the labs.

mod table;

pub use table::{Column, Table, Values};
