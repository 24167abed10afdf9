//! Numbers as programs write them, which are most cells of a large table and are read in one pass.

use super::Decimal;
use super::number::{MAX_EXACT, is_code, parse};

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

/// Appends the digits from `at` on to `whole`, and returns where they end.
#[inline]
fn read_digits(bytes: &[u8], mut at: usize, whole: &mut u64) -> usize {
    while let Some(digit) = bytes.get(at).map(|byte| byte.wrapping_sub(b'0')).filter(|&digit| digit < 10) {
        *whole = whole.wrapping_mul(10).wrapping_add(digit.into());
        at += 1;
    }
    at
}

/// A cell such as -12, 3,75 or 1.5e-7, with any mark taken as the decimal one.
#[inline]
pub fn read(cell: &str) -> Option<(f64, Shape)> {
    let is_negative = *cell.as_bytes().first()? == b'-';
    let bytes = &cell.as_bytes()[usize::from(is_negative)..];
    let mut digits = 0;
    let before = read_digits(bytes, 0, &mut digits);
    let mark = bytes.get(before).copied().filter(|&byte| byte == b'.' || byte == b',');
    let end = if mark.is_some() { read_digits(bytes, before + 1, &mut digits) } else { before };
    let decimals = end.saturating_sub(before + 1);
    let has_exponent = end < bytes.len();
    if before == 0 || (mark.is_some() && decimals == 0) || (has_exponent && !is_exponent(&bytes[end..])) {
        return None;
    }
    let may_be_thousands = decimals == 3 && before <= 3 && bytes[0] != b'0' && !has_exponent;
    let shape = match (mark, may_be_thousands) {
        (None, _) if has_exponent => Shape::Exponent,
        (None, _) if cell.len() > 1 && (bytes[0] == b'0' || cell.len() > 15) && is_code(cell) => return None,
        (None, _) => Shape::Whole,
        (Some(b'.'), false) => Shape::Point,
        (Some(b'.'), true) => Shape::PointOrThousands,
        (Some(_), false) => Shape::Comma,
        (Some(_), true) => Shape::CommaOrThousands,
    };
    if has_exponent || before + decimals >= POWERS_OF_TEN.len() || digits > MAX_EXACT {
        let decimal = if mark == Some(b',') { Decimal::Comma } else { Decimal::Point };
        return Some((parse(cell, decimal)?, shape));
    }
    // Both sides of the division are exact, so it rounds as a full parser would.
    let size = digits as i64 as f64 / POWERS_OF_TEN[decimals];
    Some((f64::from_bits(size.to_bits() | u64::from(is_negative) << 63), shape))
}

/// Without its sign, "e2" could be a unit.
fn is_exponent(tail: &[u8]) -> bool {
    matches!(tail, [b'e' | b'E', b'+' | b'-', digits @ ..] if digits.iter().all(u8::is_ascii_digit))
}
