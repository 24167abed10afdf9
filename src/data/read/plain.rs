//! Numbers as programs write them, which are most cells of a large table and are read in one pass.

use super::Decimal;
use super::number::{MAX_EXACT, parse};

/// Those that a double holds exactly, as far as the digits of a `u64` reach.
const POWERS_OF_TEN: [f64; 20] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
    1e19,
];

/// Numbers of one shape differ only in their values: no rule of the reader tells them apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// 12, but not a code such as 012.
    Whole,
    /// 1e+5.
    Exponent,
    /// 3.75.
    Point,
    /// 3,75.
    Comma,
    /// 1.234.
    PointOrThousands,
    /// 1,234.
    CommaOrThousands,
}

pub const SHAPES: usize = Shape::CommaOrThousands as usize + 1;

const RUN_SCALES: [u64; 9] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

pub struct Plain {
    pub number: f64,
    pub shape: Shape,
    /// The place after its last byte.
    pub end: usize,
}

/// The eight bytes from `at` on, the first lowest, with zeros past the end.
#[inline]
fn word_at(bytes: &[u8], at: usize) -> u64 {
    match bytes.get(at..at + 8).and_then(<[u8]>::first_chunk) {
        Some(&word) => u64::from_le_bytes(word),
        None => last_word(&bytes[at..]),
    }
}

#[cold]
fn last_word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// The number of digits that a word starts with, and their value. A loop would guess its length wrongly.
#[inline]
fn leading_digits(word: u64) -> (usize, u64) {
    const EACH: u64 = u64::MAX / 255;
    let digits = word ^ (EACH * 0x30);
    let count = ((digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80)).trailing_zeros() / 8;
    // In two halves, since a shift by all 64 bits would do nothing.
    let digits = digits << (32 - 4 * count) << (32 - 4 * count);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (count as usize, fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// Appends the digits from `at` on to `whole`, and returns where they end and the byte there, or 0.
#[inline]
fn read_digits(bytes: &[u8], mut at: usize, whole: &mut u64) -> (usize, u8) {
    loop {
        let word = word_at(bytes, at);
        let (count, value) = leading_digits(word);
        *whole = whole.wrapping_mul(RUN_SCALES[count]).wrapping_add(value);
        at += count;
        if count < 8 {
            return (at, (word >> (8 * count)) as u8);
        }
    }
}

/// The number that starts at `start`, such as -12, 3,75 or 1.5e-7, with any mark taken as the decimal one.
/// A comma that is the `delimiter` ends it.
#[inline(always)]
#[allow(clippy::inline_always, reason = "a call would cost as much as a short number")]
pub fn read(text: &str, start: usize, delimiter: u8) -> Option<Plain> {
    let bytes = text.as_bytes();
    let is_negative = *bytes.get(start)? == b'-';
    let first = start + usize::from(is_negative);
    let mut digits = 0;
    let (point, mark) = read_digits(bytes, first, &mut digits);
    let before = point - first;
    if before == 0 {
        return None;
    }
    let has_mark = mark == b'.' || (mark == b',' && delimiter != b',');
    let (end, next) = if has_mark { read_digits(bytes, point + 1, &mut digits) } else { (point, mark) };
    let decimals = end - point - usize::from(has_mark);
    let is_padded = bytes[first] == b'0';
    let shape = if has_mark {
        let shapes = [Shape::Point, Shape::Comma, Shape::PointOrThousands, Shape::CommaOrThousands];
        let may_be_thousands = decimals == 3 && (before <= 3) & !is_padded;
        (decimals > 0).then_some(shapes[usize::from(mark == b',') + 2 * usize::from(may_be_thousands)])?
    } else {
        // The others may be codes.
        (usize::from(is_padded) * before <= 1 && before < 15).then_some(Shape::Whole)?
    };
    if next.eq_ignore_ascii_case(&b'e') || before + decimals >= POWERS_OF_TEN.len() || digits > MAX_EXACT {
        return read_in_full(text, start, end, shape);
    }
    // Both sides of the division are exact, so it rounds as a full parser would.
    let size = digits as i64 as f64 / POWERS_OF_TEN[decimals];
    Some(Plain { number: f64::from_bits(size.to_bits() | u64::from(is_negative) << 63), shape, end })
}

/// A number with many digits, or with an exponent at `end`.
#[inline(never)]
fn read_in_full(text: &str, start: usize, mut end: usize, mut shape: Shape) -> Option<Plain> {
    // Without its sign, "e2" could be a unit.
    if let [b'e' | b'E', b'+' | b'-', digits @ ..] = &text.as_bytes()[end..] {
        end += 2 + digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
        shape = match shape {
            Shape::Whole | Shape::Exponent => Shape::Exponent,
            Shape::Point | Shape::PointOrThousands => Shape::Point,
            Shape::Comma | Shape::CommaOrThousands => Shape::Comma,
        };
    }
    let decimal =
        if matches!(shape, Shape::Comma | Shape::CommaOrThousands) { Decimal::Comma } else { Decimal::Point };
    Some(Plain { number: parse(&text[start..end], decimal)?, shape, end })
}
