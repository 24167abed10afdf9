//! Numbers and missing cells, as people write them.

use super::Decimal;

const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];

/// Whether a cell is missing, whatever its column holds.
pub fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "?" | "NA" | "N/A" | "n/a" | "NaN" | "nan" | "NULL" | "null" | "<NA>" | "\\N")
        || matches!(cell, "#N/A" | "#DIV/0!" | "#VALUE!" | "#NUM!" | "#REF!" | "#NAME?" | "#NULL!")
}

/// Whether a cell is missing among numbers, though it may be the name of a category elsewhere.
pub fn is_placeholder(cell: &str) -> bool {
    let words = ["-", "--", "–", "—", ".", "..", "na", "n.a.", "n/a", "nan", "none", "null", "missing"];
    is_missing(cell) || words.iter().any(|word| cell.eq_ignore_ascii_case(word))
}

pub fn is_number(cell: &str) -> bool {
    parse(cell, Decimal::Point).or_else(|| parse(cell, Decimal::Comma)).is_some()
}

/// A finite number, perhaps with grouped thousands, a currency sign, a per cent sign or an accountant's brackets.
pub fn parse(cell: &str, decimal: Decimal) -> Option<f64> {
    let plain = if decimal == Decimal::Point || !cell.contains('.') { cell.parse().ok() } else { None };
    plain.or_else(|| parse_formatted(cell, decimal)).filter(|number: &f64| number.is_finite())
}

/// Whether a number with a point could as well be grouped thousands. Most cannot, which spares a second reading.
pub fn may_be_grouped(cell: &str) -> bool {
    let digits = |tail: &[u8]| tail.iter().take_while(|byte| byte.is_ascii_digit()).count();
    cell.as_bytes().split(|&byte| byte == b'.').nth(1).is_some_and(|tail| digits(tail) == 3)
}

fn parse_formatted(cell: &str, decimal: Decimal) -> Option<f64> {
    let bare = |text| str::trim_matches(text, |c: char| c.is_whitespace() || CURRENCIES.contains(&c));
    let cell = bare(cell);
    let negated = cell.strip_prefix(['-', '−', '–']).or_else(|| cell.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = bare(negated.or_else(|| cell.strip_prefix('+')).unwrap_or(cell));
    let (digits, exponent) =
        unsigned.strip_suffix('%').map_or((unsigned, ""), |rest| (rest.trim_end(), "e-2"));
    let (mark, grouping) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if !digits.starts_with(|c: char| c.is_ascii_digit() || c == mark) {
        return None;
    }
    let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
    let groups = whole.split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’']);
    let fits = |(index, group): (usize, &str)| match index {
        0 => group.len() == whole.len() || (group.len() <= 3 && !group.starts_with('0')),
        _ => group.len() == 3,
    };
    if !groups.clone().enumerate().all(fits) {
        return None;
    }
    let mut number: String = negated.map(|_| "-").into_iter().chain(groups).collect();
    if !fraction.is_empty() {
        number.extend([".", fraction]);
    }
    (number + exponent).parse().ok()
}
