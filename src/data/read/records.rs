//! Delimited text as rows of cells, and the separator that makes a table of it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{Separator, number};

/// Guesses rest on the start of the file.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 4_000_000;

fn byte(separator: Separator) -> u8 {
    match separator {
        Separator::Comma => b',',
        Separator::Semicolon => b';',
        Separator::Tab => b'\t',
        Separator::Bar => b'|',
        Separator::Spaces => b' ',
        // Text with this byte has been refused.
        Separator::None => 0,
    }
}

/// The rows of a text that are not blank.
pub struct Records<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    record: StringRecord,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(byte(separator)).has_headers(false).flexible(true);
        Self { text, reader: builder.from_reader(text.as_bytes()), record: StringRecord::new() }
    }

    /// Moves to the next row, if there is one.
    pub fn advance(&mut self) -> bool {
        // Valid text in memory, with rows of any length, gives the reader no cause for an error.
        while self.reader.read_record(&mut self.record).unwrap_or(false) {
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
        }
        false
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.record.len()).map(|index| self.record[index].trim())
    }

    /// The bytes read so far.
    pub fn offset(&self) -> usize {
        self.reader.position().byte() as usize
    }

    /// The present row as it is written, and where it starts.
    fn source(&self) -> (usize, &[u8]) {
        let start = self.record.position().map_or(0, |position| position.byte() as usize);
        let source = self.text.as_bytes()[start..self.offset()].trim_ascii_start();
        (self.offset() - source.len(), source)
    }

    /// The line on which the present row starts, from 1. It reads the text again, so it is for messages.
    pub fn line(&self) -> usize {
        let before = &self.text.as_bytes()[..self.source().0];
        let lines = |end| before.split(|&byte| byte == end).count();
        lines(b'\n').max(lines(b'\r'))
    }

    /// Whether a quote in the present row is never closed, so that its cell swallowed the remaining lines.
    pub fn is_unclosed(&self) -> bool {
        self.offset() == self.text.len()
            && self.cells().last().is_some_and(|cell| cell.contains(['\n', '\r']))
            && self.source().1.split(|&byte| byte == b'"').count().is_multiple_of(2)
    }
}

/// The first rows.
pub fn sample(text: &str, separator: Separator) -> Vec<Vec<String>> {
    let mut records = Records::new(start(text), separator);
    let mut rows = Vec::new();
    while rows.len() < SAMPLE_ROWS && records.advance() {
        rows.push(records.cells().map(str::to_owned).collect());
    }
    rows
}

fn start(text: &str) -> &str {
    let end = (0..=text.len().min(SAMPLE_BYTES)).rev().find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// The most frequent of some counts, the larger on a tie, and how often it occurs.
pub fn most_common(counts: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut tally = BTreeMap::new();
    counts.for_each(|count| *tally.entry(count).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, times)| times).unwrap_or((0, 0))
}

/// The separator that cuts the most rows into one number of cells.
pub fn guess_separator(text: &str) -> Separator {
    let rows_with = |separator| sample(&tidy(start(text), separator), separator);
    let evenness = |rows: &[Vec<String>]| {
        let widths = || rows.iter().map(Vec::len).filter(|&width| width > 1);
        if widths().count() * 2 < rows.len() { 0 } else { 100 * most_common(widths()).1 / rows.len().max(1) }
    };
    // The last wins a tie: commas that come evenly beside another separator are decimal commas.
    let (score, best) = [Separator::Comma, Separator::Bar, Separator::Semicolon, Separator::Tab]
        .map(|separator| (evenness(&rows_with(separator)), separator))
        .into_iter()
        .max_by_key(|&(score, _)| score)
        .unwrap_or((0, Separator::None));
    if score > 0 {
        return best;
    }
    // Sentences have spaces too, so ask for numbers between them.
    let rows = rows_with(Separator::Spaces);
    let numeric = rows.iter().filter(|row| row.iter().any(|cell| number::is_number(cell))).count();
    if evenness(&rows) >= 70 && numeric * 2 >= rows.len() { Separator::Spaces } else { Separator::None }
}

/// Drops the spaces before each cell, which would hide its opening quote or count as separators.
pub fn tidy(text: &str, separator: Separator) -> Cow<'_, str> {
    if separator != Separator::Spaces && !text.contains(" \"") {
        return text.into();
    }
    let separator = char::from(byte(separator));
    let (mut at_start, mut is_quoted, mut inside_quotes) = (true, false, false);
    let mut tidied = text.to_owned();
    tidied.retain(|character| {
        if at_start && character == ' ' {
            return false;
        }
        if at_start {
            is_quoted = character == '"';
        }
        inside_quotes ^= is_quoted && character == '"';
        at_start = !inside_quotes && [separator, '\n', '\r'].contains(&character);
        true
    });
    tidied.into()
}
