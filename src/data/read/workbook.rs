//! One sheet of an xlsx workbook as CSV, so that it is understood by the same rules as text.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::limits;
use crate::progress::Progress;
use crate::{Error, Result};

const CELLS_PER_REPORT: usize = 5_000;
const MAX_COVER_ROWS: usize = 4;
/// Excel's own limit.
const MAX_COLUMNS: usize = 16_384;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub struct Sheet {
    pub csv: String,
    pub name: String,
    /// The names of all sheets in the workbook.
    pub all: Vec<String>,
}

pub fn is_workbook(file: &[u8]) -> Result<bool> {
    ensure!(
        !file.starts_with(b"\xD0\xCF\x11\xE0"),
        BadFile,
        "This is an old xls workbook, or one with a password. Save it as xlsx or CSV, with no password."
    );
    Ok(file.starts_with(b"PK\x03\x04"))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(BadFile, "This is not an xlsx workbook, or it is damaged ({cause}). Save it again as xlsx or CSV.")
}

pub async fn read_sheet(file: &[u8], wanted: Option<&str>, progress: &Progress) -> Result<Sheet> {
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().to_vec();
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let all: Vec<String> = sheets.clone().map(|sheet| sheet.name.clone()).collect();
    if let Some(name) = wanted {
        let exists = all.iter().any(|sheet| sheet == name);
        ensure!(exists, InvalidOption, "There is no sheet \"{name}\". The sheets are: {}.", all.join(", "));
        return Ok(Sheet { csv: to_csv(&mut workbook, name, progress).await?.0, name: name.to_owned(), all });
    }
    // The first real table ends the search; a cover sheet is read only if no other has more.
    let mut best = None;
    for sheet in sheets.filter(|sheet| sheet.visible == SheetVisible::Visible) {
        let (csv, wide_rows) = to_csv(&mut workbook, &sheet.name, progress).await?;
        if !csv.is_empty() && best.as_ref().is_none_or(|&(most, _, _)| wide_rows > most) {
            best = Some((wide_rows, csv, sheet.name.clone()));
        }
        if wide_rows > MAX_COVER_ROWS {
            break;
        }
    }
    let (_, csv, name) = best.ok_or_else(|| error!(NotEnoughData, "The workbook is empty."))?;
    Ok(Sheet { csv, name, all })
}

/// The sheet's text, and how many of its rows have several cells. Cells are streamed, because a sheet
/// read whole takes memory for every empty cell up to its farthest corner.
async fn to_csv(workbook: &mut Workbook<'_>, name: &str, progress: &Progress) -> Result<(String, usize)> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let last_row = f64::from(reader.dimensions().end.0.max(1));
    let (mut text, mut row_ends) = (String::new(), Vec::new());
    let (mut at, mut width, mut count, mut in_row, mut wide_rows) = ((0, 0), 0, 0, 0, 0);
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        count += 1;
        if count % CELLS_PER_REPORT == 0 {
            progress.report("Reading", f64::from(cell.get_position().0) / last_row).await;
        }
        let Some(value) = cell_text(cell.get_value()) else { continue };
        let (row, column) = (cell.get_position().0, cell.get_position().1 as usize);
        if column >= MAX_COLUMNS || (in_row > 0 && (row, column) <= at) {
            return Err(damaged("its cells are out of order"));
        }
        if row > at.0 {
            // Rows are padded to one width once that is known.
            row_ends.push((text.len(), at.1));
            (at, in_row) = ((row, 0), 0);
        }
        text.extend(std::iter::repeat_n(',', column - at.1));
        text.push_str(&value);
        (at, width, in_row) = ((row, column), width.max(column), in_row + 1);
        wide_rows += usize::from(in_row == 2);
        limits::check_shape(row_ends.len(), width + 1)?;
        limits::check_bytes(text.len())?;
    }
    if text.is_empty() {
        return Ok((text, 0));
    }
    row_ends.push((text.len(), at.1));
    let (mut csv, mut start) = (String::with_capacity(text.len() + row_ends.len()), 0);
    for (end, last_column) in row_ends {
        csv.push_str(&text[start..end]);
        csv.extend(std::iter::repeat_n(',', width - last_column).chain(['\n']));
        start = end;
    }
    Ok((csv, wide_rows))
}

fn cell_text(value: &DataRef) -> Option<String> {
    let quote = |text: &str| (!text.trim().is_empty()).then(|| format!("\"{}\"", text.replace('"', "\"\"")));
    match value {
        DataRef::Empty => None,
        DataRef::Error(_) => Some("#N/A".to_owned()),
        DataRef::Int(number) => Some(number.to_string()),
        DataRef::Float(number) => Some(number.to_string()),
        DataRef::Bool(truth) => Some(if *truth { "TRUE" } else { "FALSE" }.to_owned()),
        DataRef::SharedString(text) => quote(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quote(text),
        // Day 1 is in 1900 and day 2,958,465 ends the year 9999; times of day and durations stay numbers.
        DataRef::DateTime(time) if time.is_datetime() && (1.0..2_958_466.0).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let is_midnight = (hour, minute, second) == (0, 0, 0);
            Some(if is_midnight { date } else { format!("{date} {hour:02}:{minute:02}:{second:02}") })
        }
        DataRef::DateTime(time) => Some(time.as_f64().to_string()),
    }
}
