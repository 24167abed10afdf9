//! Kernel rows kept within a budget of bytes.

use crate::svm::gram::{Block, Lanes};

const ABSENT: u32 = u32::MAX;

/// Rows of one length in one allocation. A row unused for a full turn of the clock makes room.
pub struct RowCache<V> {
    /// Reserved at once and touched only as it fills, because growing wasm memory is slow.
    slab: Vec<Block<V>>,
    budget: usize,
    blocks: usize,
    slots: Vec<u32>,
    /// For each slot, its key and whether it was used since the hand last passed.
    owners: Vec<(u32, bool)>,
    hand: usize,
    latest: usize,
}

impl<V: Lanes> RowCache<V> {
    pub fn new(bytes: usize) -> Self {
        let (slab, slots, owners) = (Vec::new(), Vec::new(), Vec::new());
        Self { slab, budget: bytes / size_of::<Block<V>>(), blocks: 0, slots, owners, hand: 0, latest: 0 }
    }

    /// Forgets every row, and prepares for `keys` rows of `blocks` blocks.
    pub fn reset(&mut self, keys: usize, blocks: usize) {
        self.blocks = blocks;
        self.slots = vec![ABSENT; keys];
        self.owners.clear();
        self.slab.clear();
        self.slab.reserve_exact(self.capacity() * blocks);
        self.hand = 0;
    }

    /// A step needs two rows at once, whatever the budget.
    fn capacity(&self) -> usize {
        (self.budget / self.blocks).min(self.slots.len()).max(2)
    }

    /// The slot of a row, if it is here. The row found or added last is never the next to go.
    #[inline]
    pub fn find(&mut self, key: usize) -> Option<usize> {
        let slot = self.slots[key] as usize;
        self.owners.get_mut(slot)?.1 = true;
        self.latest = slot;
        Some(slot)
    }

    /// A slot for a new row, which the caller fills.
    pub fn add(&mut self, key: usize) -> usize {
        let mut slot = self.owners.len();
        if slot < self.capacity() {
            self.owners.push((key as u32, false));
            self.slab.resize((slot + 1) * self.blocks, [V::every(0.0); 4]);
        } else {
            while std::mem::take(&mut self.owners[self.hand].1) || self.hand == self.latest {
                self.hand = (self.hand + 1) % self.owners.len();
            }
            slot = self.hand;
            self.hand = (slot + 1) % self.owners.len();
            self.slots[self.owners[slot].0 as usize] = ABSENT;
            self.owners[slot].0 = key as u32;
        }
        self.slots[key] = slot as u32;
        self.latest = slot;
        slot
    }

    #[inline]
    pub fn row(&self, slot: usize) -> &[Block<V>] {
        &self.slab[slot * self.blocks..][..self.blocks]
    }

    #[inline]
    pub fn row_mut(&mut self, slot: usize) -> &mut [Block<V>] {
        &mut self.slab[slot * self.blocks..][..self.blocks]
    }
}
