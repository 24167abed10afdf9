//! Named columns of numbers or categories, with missing cells.

/// The cells of one column.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Finite numbers; NaN marks a missing cell.
    Numbers(Vec<f64>),
    /// Names from a fixed set.
    Categories {
        /// The distinct names.
        levels: Vec<String>,
        /// For each row, its index in `levels`, or [`Values::MISSING`].
        codes: Vec<u32>,
    },
}

impl Values {
    /// The code of a missing category.
    pub const MISSING: u32 = u32::MAX;
}

/// One column of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Unique within its table.
    pub name: String,
    /// One cell a row.
    pub values: Values,
}

/// Columns of equal length.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The length of every column.
    pub row_count: usize,
    /// From left to right.
    pub columns: Vec<Column>,
    /// What was assumed or adjusted while reading it.
    pub notes: Vec<String>,
}
