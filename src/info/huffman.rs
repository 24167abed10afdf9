//! Huffman's code: the prefix code with the shortest mean length.

use super::Distribution;
use crate::Result;

/// A symbol, or two lighter nodes merged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The total probability of the symbols below.
    pub probability: f64,
    /// The first of the symbols below; a leaf's own.
    pub symbol: usize,
    /// The nodes that the bits 0 and 1 lead to; `None` for a leaf.
    pub children: Option<[usize; 2]>,
}

/// A code and the tree that it comes from.
///
/// A symbol of probability 0 has no code word. A lone symbol gets `0`, so that a message shows its length.
#[derive(Clone, Debug, PartialEq)]
pub struct Huffman {
    nodes: Vec<Node>,
    words: Vec<String>,
}

impl Huffman {
    /// Merges the two lightest nodes until one is left. The heavier gets the bit 0; on a tie, the earlier.
    pub fn new(source: &Distribution) -> Self {
        let symbols = source.probabilities().iter().enumerate().rev().filter(|(_, p)| **p > 0.0);
        let mut nodes: Vec<Node> =
            symbols.map(|(symbol, &probability)| Node { probability, symbol, children: None }).collect();
        nodes.sort_by(|a, b| a.probability.total_cmp(&b.probability));

        // Merged nodes come out in rising order too, so the lightest is at the head of one of two queues.
        let leaves = nodes.len();
        let (mut next_leaf, mut next_merged) = (0, leaves);
        for _ in 1..leaves {
            let mut lightest = || {
                let leaf_first = next_leaf < leaves
                    && nodes
                        .get(next_merged)
                        .is_none_or(|node| nodes[next_leaf].probability <= node.probability);
                let queue = if leaf_first { &mut next_leaf } else { &mut next_merged };
                *queue += 1;
                *queue - 1
            };
            let (light, heavy) = (lightest(), lightest());
            let (a, b) = (nodes[light], nodes[heavy]);
            let light_first = a.probability == b.probability && a.symbol < b.symbol;
            nodes.push(Node {
                probability: a.probability + b.probability,
                symbol: a.symbol.min(b.symbol),
                children: Some(if light_first { [light, heavy] } else { [heavy, light] }),
            });
        }

        let mut words = vec![String::new(); source.probabilities().len()];
        let mut open = vec![(nodes.len() - 1, String::from(if leaves == 1 { "0" } else { "" }))];
        while let Some((node, path)) = open.pop() {
            match nodes[node].children {
                Some([zero, one]) => open.extend([(zero, path.clone() + "0"), (one, path + "1")]),
                None => words[nodes[node].symbol] = path,
            }
        }
        Self { nodes, words }
    }

    /// The leaves, then the merged nodes in the order of merging; the root is last.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Each symbol's code word, in the characters `0` and `1`.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// Bits a symbol, when symbols come from `source`. Infinite if one of them has no code word.
    pub fn mean_length(&self, source: &Distribution) -> f64 {
        let length = |symbol| self.word(symbol).map_or(f64::INFINITY, |word| word.len() as f64);
        let possible = source.probabilities().iter().enumerate().filter(|(_, p)| **p > 0.0);
        possible.map(|(symbol, p)| p * length(symbol)).sum()
    }

    fn word(&self, symbol: usize) -> Option<&str> {
        self.words.get(symbol).map(String::as_str).filter(|word| !word.is_empty())
    }

    /// The code words of a message, joined.
    pub fn encode(&self, message: &[usize]) -> Result<String> {
        let word = |&symbol| {
            self.word(symbol).ok_or_else(|| error!(InvalidValue, "Symbol {symbol} has no code word."))
        };
        message.iter().map(word).collect()
    }

    /// The message that gave these bits.
    pub fn decode(&self, bits: &str) -> Result<Vec<usize>> {
        let root = self.nodes.len() - 1;
        let (mut message, mut node) = (Vec::new(), root);
        for (at, bit) in bits.chars().enumerate() {
            node = match (bit, self.nodes[node].children) {
                ('0', None) => root,
                ('0', Some([next, _])) | ('1', Some([_, next])) => next,
                _ => return Err(error!(InvalidValue, "No code word has \"{bit}\" at position {at}.")),
            };
            if self.nodes[node].children.is_none() {
                message.push(self.nodes[node].symbol);
                node = root;
            }
        }
        ensure!(node == root, InvalidValue, "The bits end in the middle of a code word.");
        Ok(message)
    }
}
