//! The cells of the data rows, gathered by column while they are still text.

use std::collections::HashSet;

use super::head::Head;
use super::number::{is_number, is_placeholder};
use super::records::Records;
use super::{Separator, limits, quoted};
use crate::Result;
use crate::progress::Progress;

const BYTES_PER_REPORT: usize = 200_000;
const MAX_FOOTER_ROWS: usize = 5;

/// One column's cells, end to end: a `String` for each would take several times the file's size.
#[derive(Default)]
pub struct Cells {
    pub name: String,
    text: String,
    ends: Vec<u32>,
}

impl Cells {
    fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub fn get(&self, row: usize) -> &str {
        let start = row.checked_sub(1).map_or(0, |above| self.ends[above]);
        &self.text[start as usize..self.ends[row] as usize]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.ends.len()).map(|row| self.get(row))
    }
}

pub struct Grid {
    pub row_count: usize,
    pub columns: Vec<Cells>,
}

pub async fn fill(
    text: &str,
    separator: Separator,
    head: &Head,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Grid> {
    let width = head.width;
    limits::check_shape(0, width)?;
    let mut grid = Grid { row_count: 0, columns: (0..width).map(|_| Cells::default()).collect() };
    let mut records = Records::new(text, separator);
    for _ in 0..head.skip_rows + usize::from(head.names.is_some()) + usize::from(head.units.is_some()) {
        records.advance();
    }
    let (mut first_short, mut reported) = (None, 0);
    while records.advance() {
        if head.names.as_ref().is_some_and(|names| width > 1 && records.cells().eq(names)) {
            // Files joined end to end repeat their header.
            continue;
        }
        check_row(&records, width)?;
        if first_short.is_none() && records.cells().len() < width {
            first_short = Some((grid.row_count, records.line(), records.cells().len()));
        }
        grid.row_count += 1;
        limits::check_shape(grid.row_count, width)?;
        let padded = records.cells().chain(std::iter::repeat(""));
        grid.columns.iter_mut().zip(padded).for_each(|(column, cell)| column.push(cell));
        if records.offset() - reported > BYTES_PER_REPORT {
            reported = records.offset();
            progress.report("Reading", reported as f64 / text.len() as f64).await;
        }
    }
    ensure!(grid.row_count > 0, NotEnoughData, "The table has a header but no rows.");
    grid.drop_footer(notes);
    if let Some((_, line, cells)) = first_short.filter(|&(row, ..)| row < grid.row_count) {
        notes.push(format!(
            "Line {line} has only {cells} of {width} cells. In such rows the last cells count as missing."
        ));
    }
    grid.name_columns(head.names.as_deref().unwrap_or_default(), notes);
    Ok(grid)
}

fn check_row(records: &Records, width: usize) -> Result<()> {
    ensure!(!records.is_unclosed(), BadFile, "A quote on line {} is never closed.", records.line());
    let count = records.cells().len();
    ensure!(
        count <= width || records.cells().skip(width).all(str::is_empty),
        BadFile,
        "Line {} has {count} cells, but the table has {width} columns. Put quotes around a cell that holds \
         the separator, or choose another separator.",
        records.line()
    );
    Ok(())
}

impl Grid {
    /// A row of totals, or a remark alone in its row.
    fn is_footer(&self, row: usize) -> bool {
        let first = self.columns[0].get(row);
        let is_total =
            ["total", "totals", "sum"].contains(&first.trim_end_matches(':').to_lowercase().as_str());
        let is_remark = self.columns.len() > 1
            && (first.contains(' ') || !first.contains(char::is_alphanumeric))
            && !is_placeholder(first)
            && !is_number(first)
            && self.columns[1..].iter().all(|column| column.get(row).is_empty());
        (is_total || is_remark) && !self.columns[0].iter().take(row).any(|above| above == first)
    }

    fn drop_footer(&mut self, notes: &mut Vec<String>) {
        let rows = (1..self.row_count).rev().take(MAX_FOOTER_ROWS).take_while(|&row| self.is_footer(row));
        if let Some(start) = rows.last() {
            notes.push(format!(
                "Skipped the end of the table, from {} on.",
                quoted(self.columns[0].get(start))
            ));
            self.row_count = start;
            self.columns.iter_mut().for_each(|column| column.ends.truncate(start));
        }
    }

    /// Drops columns with neither name nor cells, and makes the other names unique.
    fn name_columns(&mut self, names: &[String], notes: &mut Vec<String>) {
        self.columns.iter_mut().zip(names).for_each(|(column, name)| column.name.clone_from(name));
        self.columns.retain(|column| !column.name.is_empty() || !column.text.is_empty());
        let given: HashSet<&String> = names.iter().collect();
        let mut taken = HashSet::new();
        for (column, place) in self.columns.iter_mut().zip(1..) {
            if column.name.is_empty() || taken.contains(&column.name) {
                let repeated = std::mem::take(&mut column.name);
                column.name = if repeated.is_empty() {
                    format!("Column {place}")
                } else {
                    format!("{repeated} ({place})")
                };
                while given.contains(&column.name) || taken.contains(&column.name) {
                    column.name.push('\'');
                }
                if !repeated.is_empty() {
                    let (old, new) = (quoted(&repeated), quoted(&column.name));
                    notes.push(format!("The name {old} is repeated, so column {place} is called {new}."));
                }
            }
            taken.insert(column.name.clone());
        }
    }
}
