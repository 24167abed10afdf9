//! Columns that name rows. They predict every known row and no new one.

use crate::data::{Column, Values};

/// Looks at the whole column and never at the class, so every fold gets the same answer.
pub fn is_likely_id(column: &Column) -> bool {
    match &column.values {
        Values::Categories { levels, codes } => {
            let mut seen = vec![false; levels.len()];
            let present = || codes.iter().filter(|&&code| code != Values::MISSING);
            present().count() >= 3.max(codes.len() / 2)
                && present().all(|&code| !std::mem::replace(&mut seen[code as usize], true))
        }
        Values::Numbers(values) => values.len() >= 5 && is_serial(values, &column.name),
    }
}

/// Distinct whole numbers can be a measurement too, unless they are packed like a counter or called an ID.
fn is_serial(values: &[f64], name: &str) -> bool {
    if values.iter().any(|value| value.fract() != 0.0) {
        return false;
    }
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let (count, span) = (sorted.len() as f64, sorted[sorted.len() - 1] - sorted[0] + 1.0);
    let packed = span == count || (count >= 20.0 && span <= 2.0 * count);
    sorted.windows(2).all(|pair| pair[0] < pair[1]) && (packed || is_called_id(name))
}

/// "id", "patient_id" and "PassengerId", but not "acid".
fn is_called_id(name: &str) -> bool {
    let last_word = name.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    let camel_case = last_word.strip_suffix("Id").or(last_word.strip_suffix("ID"));
    last_word.eq_ignore_ascii_case("id") || camel_case.is_some_and(|rest| rest.ends_with(char::is_lowercase))
}
