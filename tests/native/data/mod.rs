//! The table reader.

mod damage;
mod dialects;

use marginlab::data::{ReadOptions, Reading, Table, read_table};
use marginlab::{Result, progress};

pub fn read_with(file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Reading> {
    progress::finish(async |progress| read_table(file.as_ref(), options, progress).await)
}

#[track_caller]
pub fn read(file: impl AsRef<[u8]>) -> Table {
    read_with(file, &ReadOptions::default()).unwrap().table
}
