//! Reads a table as people and spreadsheets save it, and says what it understood.
//!
//! Bytes become delimited text ([`decode`], `workbook`), text becomes rows (`records`), the rows above
//! the data are told from it (`head`), and each column of cells (`grid`) gets its kind (`columns`).

mod columns;
mod grid;
mod head;
mod libsvm;
pub mod limits;
mod matching;
mod number;
mod options;
mod records;
mod workbook;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
pub use libsvm::is_libsvm;
pub use matching::read_like;
pub use options::{Decimal, Format, Layout, ReadOptions, Separator};

use super::Table;
use crate::Result;
use crate::progress::Progress;

/// A table, and how its file was understood.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Its notes say what was assumed.
    pub table: Table,
    /// The choices made, each of which [`ReadOptions`] can overrule.
    pub layout: Layout,
}

/// Reads CSV, TSV or another delimited text, an xlsx workbook, or a LIBSVM data file.
///
/// ```
/// use marginlab::data::{ReadOptions, Values, read_table};
///
/// let file = "mass;sex\n3,75;male\n3,8;female\n".as_bytes();
/// let options = ReadOptions::default();
/// let reading = marginlab::progress::finish(async |progress| read_table(file, &options, progress).await)?;
/// assert_eq!(reading.table.columns[0].values, Values::Numbers(vec![3.75, 3.8]));
/// # Ok::<(), marginlab::Error>(())
/// ```
pub async fn read_table(file: &[u8], options: &ReadOptions, progress: &Progress) -> Result<Reading> {
    limits::check_bytes(file.len())?;
    if workbook::is_workbook(file)? {
        let sheet = workbook::read_sheet(file, options.sheet.as_deref(), &progress.part(0.0, 0.7)).await?;
        let options = ReadOptions { separator: Some(Separator::Comma), ..options.clone() };
        let mut reading = read_delimited(&sheet.csv, &options, &progress.part(0.7, 1.0)).await?;
        if sheet.all.len() > 1 && options.sheet.is_none() {
            let (count, name) = (sheet.all.len(), &sheet.name);
            reading.table.notes.push(format!("The workbook has {count} sheets; \"{name}\" was read."));
        }
        reading.layout.format = Format::Workbook { sheet: sheet.name, sheets: sheet.all };
        return Ok(reading);
    }
    let (text, encoding) = decode(file, options.encoding.as_deref())?;
    let mut reading = if options.separator.is_none() && is_libsvm(text.as_bytes()) {
        libsvm::read(&text, progress).await?
    } else {
        read_delimited(&text, options, progress).await?
    };
    encoding.clone_into(&mut reading.layout.encoding);
    Ok(reading)
}

/// The text of a file and the name of its encoding, which is guessed unless `label` gives it.
pub fn decode<'a>(file: &'a [u8], label: Option<&str>) -> Result<(Cow<'a, str>, &'static str)> {
    let encoding = if let Some(label) = label {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| error!(InvalidOption, "\"{label}\" is not the name of a text encoding."))?
    } else {
        // The detector is slow, and a little text after the plain ASCII tells it enough.
        let end = file.len().min(Encoding::ascii_valid_up_to(file) + 65_536);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&file[..end], end == file.len());
        // A western domain settles near ties, such as a lone "£", for Windows-1252.
        detector.guess(Some(b"fr"), Utf8Detection::Allow)
    };
    let (text, encoding, _) = encoding.decode(file);
    ensure!(!text.contains('\0'), BadFile, "This is not a text file or an xlsx workbook. Save it as CSV.");
    Ok((text, encoding.name()))
}

async fn read_delimited(text: &str, options: &ReadOptions, progress: &Progress) -> Result<Reading> {
    let separator = options.separator.unwrap_or_else(|| records::guess_separator(text));
    let text = records::tidy(text, separator);
    let head = head::find(&records::sample(&text, separator), options)?;
    let mut notes = head.notes(options);
    let grid = grid::fill(&text, separator, &head, &mut notes, &progress.part(0.0, 0.5)).await?;
    let row_count = grid.row_count;
    let (columns, decimal) =
        columns::build(grid.columns, separator, options, &mut notes, &progress.part(0.5, 1.0)).await?;
    let (header, skip_rows) = (head.names.is_some(), head.skip_rows);
    let layout = Layout { separator, decimal, header, skip_rows, ..Layout::default() };
    Ok(Reading { table: Table { row_count, columns, notes: limits::few_notes(notes) }, layout })
}

/// A cell or name for a message: in quotes, and cut short.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}
