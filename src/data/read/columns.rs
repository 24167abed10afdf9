//! Decides whether each column holds numbers, and with which decimal mark.

use std::collections::{HashMap, HashSet};

use super::grid::Cells;
use super::number::{is_missing, is_placeholder, may_be_grouped, parse};
use super::{Decimal, ReadOptions, Separator, quoted};
use crate::Result;
use crate::data::{Column, Kind, Values};
use crate::progress::Progress;

const CELLS_PER_REPORT: usize = 50_000;

/// How a column reads under each decimal mark.
#[derive(Default)]
struct Survey {
    /// Cells that are numbers under either mark.
    numbers: usize,
    /// Cells that are neither numbers nor missing.
    texts: usize,
    only_with_point: usize,
    only_with_comma: usize,
    /// The first row such as 1,234, which is another number under each mark.
    ambiguous: Option<usize>,
}

impl Survey {
    fn of(cells: &Cells) -> Self {
        let mut survey = Self::default();
        for (row, cell) in cells.iter().enumerate() {
            let point = parse(cell, Decimal::Point);
            let comma = match cell.bytes().find(|byte| b".,".contains(byte)) {
                None => point,
                Some(b'.') if !may_be_grouped(cell) => None,
                Some(_) => parse(cell, Decimal::Comma),
            };
            survey.numbers += usize::from(point.or(comma).is_some());
            match (point, comma) {
                (None, None) => survey.texts += usize::from(!is_placeholder(cell)),
                (Some(_), None) => survey.only_with_point += 1,
                (None, Some(_)) => survey.only_with_comma += 1,
                _ if point != comma => survey.ambiguous = survey.ambiguous.or(Some(row)),
                _ => {}
            }
        }
        survey
    }

    /// The mark that the column itself shows.
    fn decimal(&self) -> Option<Decimal> {
        let shows = self.numbers > self.texts && self.only_with_point != self.only_with_comma;
        shows.then_some(if self.only_with_point > self.only_with_comma {
            Decimal::Point
        } else {
            Decimal::Comma
        })
    }
}

/// The columns, and the decimal mark of those that do not show their own.
pub async fn build(
    grid: Vec<Cells>,
    separator: Separator,
    options: &ReadOptions,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<(Vec<Column>, Decimal)> {
    let width = grid.len();
    let stride = CELLS_PER_REPORT.div_ceil(grid.first().map_or(1, |cells| cells.iter().len()));
    let mut surveys = Vec::with_capacity(width);
    for (index, cells) in grid.iter().enumerate() {
        surveys.push(Survey::of(cells));
        if (index + 1) % stride == 0 {
            progress.report("Reading", 0.5 * index as f64 / width as f64).await;
        }
    }
    let (usual, doubt) = match options.decimal {
        Some(decimal) => (decimal, None),
        None => guess_decimal(&grid, &surveys, separator),
    };
    notes.extend(doubt);
    let mut columns = Vec::with_capacity(width);
    for (index, (cells, survey)) in grid.into_iter().zip(surveys).enumerate() {
        let decimal = options.decimal.or(survey.decimal()).unwrap_or(usual);
        let values = convert(&cells, &survey, decimal, options.kinds.get(&cells.name).copied(), notes);
        notes.extend(near_twins(&cells.name, &values));
        columns.push(Column { name: cells.name, values });
        if (index + 1) % stride == 0 {
            progress.report("Reading", 0.5 + 0.5 * index as f64 / width as f64).await;
        }
    }
    Ok((columns, usual))
}

/// The mark that most columns show, and a note if the reading of some number rests on a guess.
fn guess_decimal(grid: &[Cells], surveys: &[Survey], separator: Separator) -> (Decimal, Option<String>) {
    let showing = |decimal| surveys.iter().filter(|survey| survey.decimal() == Some(decimal)).count();
    let (points, commas) = (showing(Decimal::Point), showing(Decimal::Comma));
    let doubtful = grid.iter().zip(surveys).find_map(|(cells, survey)| {
        let row = survey.ambiguous.filter(|_| survey.decimal().is_none() && survey.numbers > survey.texts)?;
        Some((&cells.name, cells.get(row)))
    });
    let has_comma = doubtful.is_some_and(|(_, cell)| cell.contains(','));
    let is_comma = commas > points || (commas == points && has_comma && separator == Separator::Semicolon);
    let decimal = if is_comma { Decimal::Comma } else { Decimal::Point };
    let is_plain = !has_comma && !is_comma && separator != Separator::Semicolon;
    let is_settled = (points == 0) != (commas == 0) && has_comma == is_comma;
    let note = doubtful.filter(|_| !is_plain && !is_settled).and_then(|(name, cell)| {
        Some(format!(
            "In column {}, {} was read as {}. If that is wrong, choose the other decimal mark.",
            quoted(name),
            quoted(cell),
            parse(cell, decimal)?
        ))
    });
    (decimal, note)
}

fn convert(
    cells: &Cells,
    survey: &Survey,
    decimal: Decimal,
    kind: Option<Kind>,
    notes: &mut Vec<String>,
) -> Values {
    let categories = || Values::categories(cells.iter().map(|cell| (!is_missing(cell)).then_some(cell)));
    let is_text = survey.texts > survey.numbers || (survey.numbers == 0 && !cells.iter().all(is_missing));
    if kind.map_or(is_text, |kind| kind == Kind::Category) {
        return categories();
    }
    let numbers: Vec<f64> = cells.iter().map(|cell| parse(cell, decimal).unwrap_or(f64::NAN)).collect();
    let strays: Vec<usize> =
        (0..numbers.len()).filter(|&row| numbers[row].is_nan() && !is_placeholder(cells.get(row))).collect();
    let numbers = Values::Numbers(numbers);
    let Some(&first) = strays.first() else { return numbers };
    let (name, example) = (quoted(&cells.name), format!("{} in row {}", quoted(cells.get(first)), first + 1));
    // A few slips among measurements are missing cells; "4+" beside 1, 2 and 3 is a category.
    let are_slips = strays.len() * 10 <= survey.numbers && numbers.distinct_count() > 10;
    if are_slips || kind.is_some() {
        notes.push(match strays.len() {
            1 => format!("In column {name}, {example} is not a number, and counts as missing."),
            count => format!(
                "In column {name}, {count} cells such as {example} are not numbers, and count as missing."
            ),
        });
        return numbers;
    }
    if strays.iter().map(|&row| cells.get(row)).collect::<HashSet<_>>().len() <= 10 {
        notes.push(format!("Column {name} was read as categories, because {example} is not a number."));
    }
    categories()
}

/// "male" beside "Male" is more often a slip than two categories; "a" beside "A" is not.
fn near_twins(name: &str, values: &Values) -> Option<String> {
    let Values::Categories { levels, .. } = values else { return None };
    let mut seen = HashMap::new();
    let mut words = levels.iter().take(100).filter(|level| level.len() > 1);
    words.find_map(|level| {
        let twin = seen.insert(level.trim_end_matches('.').to_lowercase(), level)?;
        Some(format!(
            "In column {}, {} and {} count as different.",
            quoted(name),
            quoted(twin),
            quoted(level)
        ))
    })
}
