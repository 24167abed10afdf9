//! What stands above the data: titles and comments, then perhaps a header.

use std::collections::HashSet;

use super::number::{is_missing, is_number, is_placeholder};
use super::records::most_common;
use super::{ReadOptions, quoted};
use crate::Result;

/// A title takes no more rows than this.
const MAX_TITLE_ROWS: usize = 60;

type Row = Vec<String>;

pub struct Head {
    pub skip_rows: usize,
    pub names: Option<Row>,
    /// The first cell of a second header row, such as one of units.
    pub units: Option<String>,
    /// The number of columns.
    pub width: usize,
    title: String,
}

impl Head {
    pub fn notes(&self, options: &ReadOptions) -> Vec<String> {
        let mut notes = Vec::new();
        if self.skip_rows > 0 && options.skip_rows.is_none() {
            let rows =
                if self.skip_rows == 1 { "1 row".to_owned() } else { format!("{} rows", self.skip_rows) };
            notes.push(format!("Skipped {rows} above the table, starting with {}.", quoted(&self.title)));
        }
        if self.names.is_none() && options.header.is_none() {
            notes
                .push("The first row looks like data, not a header, so the columns are numbered.".to_owned());
        }
        if let Some(unit) = &self.units {
            notes.push(format!(
                "Skipped the row under the header, which holds {} and no number.",
                quoted(unit)
            ));
        }
        notes
    }
}

pub fn find(rows: &[Row], options: &ReadOptions) -> Result<Head> {
    ensure!(!rows.is_empty(), NotEnoughData, "The file is empty.");
    let skip_rows = options.skip_rows.unwrap_or_else(|| count_title_rows(rows));
    let Some((first, body)) = rows.get(skip_rows..).and_then(<[Row]>::split_first) else {
        return Err(error!(InvalidOption, "Cannot skip {skip_rows} rows: the most is {}.", rows.len() - 1));
    };
    let mut names = options.header.unwrap_or_else(|| is_header(first, body)).then(|| first.clone());
    let width = match &mut names {
        Some(names) => {
            if lacks_row_name(names, body) {
                names.insert(0, String::new());
            }
            names.len()
        }
        None => first.len().max(most_common(body.iter().map(Vec::len)).0),
    };
    let units = names.as_ref().and_then(|_| units(body));
    Ok(Head { skip_rows, names, units, width, title: filled(&rows[0]).next().cloned().unwrap_or_default() })
}

fn filled(row: &Row) -> impl Iterator<Item = &String> {
    row.iter().filter(|cell| !cell.is_empty())
}

fn column(rows: &[Row], index: usize) -> impl Iterator<Item = &String> {
    rows.iter().filter_map(move |row| row.get(index)).filter(|cell| !is_placeholder(cell))
}

fn holds_numbers(rows: &[Row], index: usize) -> bool {
    column(rows, index).filter(|cell| is_number(cell)).count() * 10 > column(rows, index).count() * 8
}

/// R writes a name at the start of each row, and no heading for those names.
fn lacks_row_name(names: &Row, body: &[Row]) -> bool {
    names.len() > 1
        && body.len() > 1
        && body.iter().all(|row| row.len() == names.len() + 1 && !row[names.len()].is_empty())
        && column(body, 0).collect::<HashSet<_>>().len() == body.len()
}

fn has_text_over_numbers(first: &Row, body: &[Row]) -> bool {
    let is_text = |cell: &str| !is_placeholder(cell) && !is_number(cell);
    first.iter().enumerate().any(|(index, cell)| is_text(cell) && holds_numbers(body, index))
}

fn units(body: &[Row]) -> Option<String> {
    let (first, rest) = body.split_first()?;
    let is_units = rest.len() > 2
        && first.len() > 1
        && has_text_over_numbers(first, rest)
        && !first.iter().any(|cell| is_number(cell))
        && !first.iter().enumerate().any(|(index, cell)| column(rest, index).any(|below| below == cell));
    filled(first).next().filter(|_| is_units).cloned()
}

/// Headings such as 0, 1, 2 or 2019, 2020, 2021.
fn counts_up(row: &Row) -> bool {
    let numbers: Vec<f64> = row.iter().filter_map(|cell| cell.parse().ok()).collect();
    numbers.len() >= 3 && numbers.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
}

fn is_header(first: &Row, body: &[Row]) -> bool {
    if has_text_over_numbers(first, body) {
        return true;
    }
    let recurring = (first.iter().enumerate())
        .filter(|&(index, name)| !is_missing(name) && column(body, index).any(|cell| cell == name))
        .count();
    if first.iter().any(|cell| is_number(cell)) {
        // 1, 2, 3 is as likely a row of a small matrix.
        let starts_as_labels = filled(first).next().is_some_and(|cell| cell != "1");
        return counts_up(first) && starts_as_labels && body.len() > 3 && !body.iter().any(counts_up);
    }
    recurring * 2 < first.len()
}

fn count_title_rows(rows: &[Row]) -> usize {
    let usual = most_common(rows.iter().map(|row| filled(row).count())).0;
    let top = &rows[..(rows.len() - 1).min(MAX_TITLE_ROWS)];
    let is_comment =
        |row: &Row| row[0].starts_with('#') && row.len() != most_common(rows.iter().map(Vec::len)).0;
    // A header may leave the cell above the row names empty.
    let is_short = |row: &Row| filled(row).count() + usize::from(row[0].is_empty() && usual == 2) < usual;
    let short = top.iter().take_while(|row| is_comment(row) || is_short(row)).count();
    if short > 0 && has_text_over_numbers(&rows[short], &rows[short + 1..]) {
        return short;
    }
    // With no clear header below it, a short row may be data with missing cells.
    let is_title = |row: &Row| filled(row).count() * 2 <= usual && !row.iter().any(|cell| is_number(cell));
    top[..short].iter().take_while(|row| is_comment(row) || is_title(row)).count()
}
