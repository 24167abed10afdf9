//! One column's cells, in groups that the reader treats alike, so that a rule is tried once for each group.

use std::borrow::Cow;
use std::collections::HashMap;

use super::missing::Marks;
use super::plain::{self, SHAPES};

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

pub struct Cell<'a> {
    /// The value and the text of a plain number; other cells have those of their group.
    pub number: f64,
    text: &'a str,
    pub group: usize,
}

pub struct Cells<'a> {
    pub rows: Vec<Cell<'a>>,
    /// In the order of their first cells.
    pub groups: Vec<Group<'a>>,
    pub marks: &'a Marks<'a>,
    /// The indices of groups, of untyped and then of typed cells.
    by_shape: [[Option<usize>; SHAPES]; 2],
    by_text: [HashMap<Cow<'a, str>, usize>; 2],
}

impl<'a> Cells<'a> {
    pub fn new(rows: usize, marks: &'a Marks<'a>) -> Self {
        let (by_shape, by_text) = Default::default();
        Self { rows: Vec::with_capacity(rows), groups: Vec::new(), marks, by_shape, by_text }
    }

    #[inline]
    pub fn push(&mut self, text: Cow<'a, str>, is_typed: bool) {
        if let Cow::Borrowed(text) = text
            && let Some((number, shape)) = plain::read(text)
            && !self.marks.is_given(text)
        {
            let known = self.by_shape[usize::from(is_typed)][shape as usize];
            let group = known.unwrap_or_else(|| self.add_group(text.into(), is_typed, true));
            self.by_shape[usize::from(is_typed)][shape as usize] = Some(group);
            self.add(Cell { number, text, group });
        } else {
            self.push_word(text, is_typed);
        }
    }

    fn push_word(&mut self, text: Cow<'a, str>, is_typed: bool) {
        let next = self.groups.len();
        let group = *self.by_text[usize::from(is_typed)].entry(text.clone()).or_insert(next);
        if group == next {
            self.add_group(text, is_typed, false);
        }
        self.add(Cell { number: f64::NAN, text: "", group });
    }

    #[cold]
    fn add_group(&mut self, text: Cow<'a, str>, is_typed: bool, is_plain: bool) -> usize {
        self.groups.push(Group { text, row: self.rows.len(), count: 0, is_typed, is_plain });
        self.groups.len() - 1
    }

    #[inline]
    fn add(&mut self, cell: Cell<'a>) {
        self.groups[cell.group].count += 1;
        self.rows.push(cell);
    }

    pub fn text_of(&self, cell: &Cell<'a>) -> &str {
        if cell.text.is_empty() { &self.groups[cell.group].text } else { cell.text }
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
