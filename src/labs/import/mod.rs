//! A person's table, for any lab. The importer on the page hands over the file, followed by a second one
//! that holds the person's corrections as JSON.

mod labelled;
mod preview;

use std::rc::Rc;

pub use labelled::{Labeller, listed_names, target_column};
pub use preview::TablePreview;

use super::{Context, Input};
use crate::Result;
use crate::data::{Kind, ReadOptions, Reading, read_like, read_table};
use crate::progress::Progress;

/// Whether the importer handed the input over. A lab that takes several files tells a table by this.
pub fn is_imported(input: &Input) -> bool {
    matches!(input.files.as_slice(), [_, second] if second.name == "corrections.json")
}

fn corrections(input: &Input) -> Result<ReadOptions> {
    let Some(file) = input.files.get(1) else { return Ok(ReadOptions::default()) };
    serde_json::from_slice(&file.bytes)
        .map_err(|cause| error!(BadFile, "The corrections to this table are damaged: {cause}."))
}

/// Reads a table without keeping it.
pub async fn read(input: &Input, progress: &Progress) -> Result<Reading> {
    read_table(&input.files[0].bytes, &corrections(input)?, progress).await
}

/// The table under an input's name, if there is one. It is read once.
pub async fn table(
    context: &Context,
    name: &'static str,
    progress: &Progress,
) -> Result<Option<Rc<Reading>>> {
    let Some(input) = context.input(name) else { return Ok(None) };
    context.remember(name, input.stamp, read(&input, progress)).await.map(Some)
}

/// A further table, with its columns matched to those of the first; see [`read_like`].
pub async fn table_like(
    input: &Input,
    like: &[(&str, Kind)],
    optional: &str,
    progress: &Progress,
) -> Result<Reading> {
    let file = &input.files[0];
    read_like(&file.bytes, &corrections(input)?, like, optional, progress)
        .await
        .map_err(|error| error.within(&file.name))
}
