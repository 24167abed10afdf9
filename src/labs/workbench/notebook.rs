//! What the page keeps of work done: the trials of searches, and the models that have met the test rows.
//!
//! Each entry is filed under a key of all that it depends on, so it lapses when a setting changes and
//! counts again when the setting comes back.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::labs::Context;
use crate::pipeline::Trial;

/// Saved projects hold keys, so what goes into one must stay the same in every release: the bytes of files,
/// and settings as a link writes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(bytes);
        Self(hasher.finish())
    }

    /// The key of something that depends on `more` as well.
    pub fn and(self, more: &impl Serialize) -> Self {
        Self::of(&serde_json::to_vec(&(self.0, more)).unwrap_or_default())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

#[derive(Debug, Default, Deserialize)]
pub struct Notebook {
    searches: BTreeMap<String, Vec<Trial>>,
    /// Each is a split's key followed by a model's.
    tested: Vec<String>,
}

impl Notebook {
    pub fn open(context: &Context) -> Result<Self> {
        let Some(input) = context.input("notebook") else { return Ok(Self::default()) };
        serde_json::from_slice(&input.files[0].bytes)
            .map_err(|cause| error!(BadFile, "The record of searches and tests is damaged: {cause}."))
    }

    pub fn trials(&self, search: Key) -> &[Trial] {
        self.searches.get(&search.to_string()).map_or(&[], Vec::as_slice)
    }

    pub fn is_tested(&self, ticket: &str) -> bool {
        self.tested.iter().any(|tested| tested == ticket)
    }

    /// How many models have been scored on the test rows of a split.
    pub fn looks(&self, split: Key) -> usize {
        self.tested.iter().filter(|ticket| ticket.starts_with(&split.to_string())).count()
    }
}
