//! One column's cells, in groups that the reader treats alike, so that a rule is tried once for each group.

use std::borrow::Cow;
use std::collections::HashMap;

use super::limits::MAX_ROWS;
use super::missing::Marks;
use super::plain::{self, Plain, SHAPES};

/// The cells with one text, or the [`plain`] numbers of one shape.
pub struct Group<'a> {
    /// Of the first cell.
    pub text: Cow<'a, str>,
    /// Of the first cell.
    pub row: usize,
    pub count: usize,
    /// Whether the file stores the cells as numbers, so that their text is ours and no decimal mark applies.
    pub is_typed: bool,
    pub is_plain: bool,
}

/// A plain number, or else a cell with the text of its group.
pub struct Cell {
    pub number: f64,
    /// Where the number is written in the source.
    start: u32,
    /// The index of its group above `LENGTH_BITS`, and the length of the number below.
    packed: u32,
}

/// Leaves room for a group for each row.
const LENGTH_BITS: u32 = u32::BITS - 1 - MAX_ROWS.ilog2();

impl Cell {
    pub fn group(&self) -> usize {
        (self.packed >> LENGTH_BITS) as usize
    }
}

pub struct Cells<'a> {
    pub rows: Vec<Cell>,
    /// In the order of their first cells.
    pub groups: Vec<Group<'a>>,
    pub marks: &'a Marks<'a>,
    source: &'a str,
    /// The indices of groups, of untyped and then of typed cells.
    by_shape: [[usize; SHAPES]; 2],
    by_text: [HashMap<Cow<'a, str>, usize>; 2],
}

impl<'a> Cells<'a> {
    /// For cells that borrow from `source`.
    pub fn new(rows: usize, source: &'a str, marks: &'a Marks<'a>) -> Self {
        let (by_shape, by_text) = ([[usize::MAX; SHAPES]; 2], Default::default());
        Self { rows: Vec::with_capacity(rows), groups: Vec::new(), marks, source, by_shape, by_text }
    }

    pub fn push(&mut self, text: Cow<'a, str>, is_typed: bool) {
        if let Cow::Borrowed(text) = text
            && let Some(plain) = plain::read(text, 0, 0).filter(|plain| plain.end == text.len())
        {
            let start = text.as_ptr().addr() - self.source.as_ptr().addr();
            self.push_plain(start, &Plain { end: start + plain.end, ..plain }, is_typed);
        } else {
            self.push_word(text, is_typed);
        }
    }

    /// The number that was read at `start` of the source.
    #[inline]
    pub fn push_plain(&mut self, start: usize, &Plain { number, shape, end }: &Plain, is_typed: bool) {
        let (source, length) = (self.source, end - start);
        if length >> LENGTH_BITS > 0 || (self.marks.are_given() && self.marks.has(&source[start..end])) {
            return self.push_word(source[start..end].into(), is_typed);
        }
        let mut index = self.by_shape[usize::from(is_typed)][shape as usize];
        if let Some(group) = self.groups.get_mut(index) {
            group.count += 1;
        } else {
            index = self.add_group(source[start..end].into(), is_typed, true);
            self.by_shape[usize::from(is_typed)][shape as usize] = index;
        }
        self.rows.push(Cell { number, start: start as u32, packed: (index << LENGTH_BITS | length) as u32 });
    }

    #[inline(never)]
    fn push_word(&mut self, text: Cow<'a, str>, is_typed: bool) {
        let next = self.groups.len();
        let index = *self.by_text[usize::from(is_typed)].entry(text.clone()).or_insert(next);
        if index == next {
            self.add_group(text, is_typed, false);
        } else {
            self.groups[index].count += 1;
        }
        self.rows.push(Cell { number: f64::NAN, start: 0, packed: (index as u32) << LENGTH_BITS });
    }

    #[cold]
    fn add_group(&mut self, text: Cow<'a, str>, is_typed: bool, is_plain: bool) -> usize {
        self.groups.push(Group { text, row: self.rows.len(), count: 1, is_typed, is_plain });
        self.groups.len() - 1
    }

    pub fn text_of(&self, cell: &Cell) -> &str {
        match cell.packed % (1 << LENGTH_BITS) {
            0 => &self.groups[cell.group()].text,
            length => &self.source[cell.start as usize..][..length as usize],
        }
    }

    /// The text of each row.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().map(|cell| self.text_of(cell))
    }

    /// The groups that would not be missing among numbers.
    pub fn present(&self) -> impl Iterator<Item = &Group<'a>> + Clone {
        self.groups.iter().filter(|group| !self.marks.has_among_numbers(&group.text))
    }
}
