//! Reading a second file, such as test rows, so that its columns line up with those of a first.

use std::collections::{HashMap, HashSet};

use super::{Format, ReadOptions, Reading, limits, read_table};
use crate::Result;
use crate::data::{Column, Kind, Values};
use crate::progress::Progress;

/// Reads a file and gives its columns the names and kinds that they have in `like`.
///
/// Names match whatever their order or case. With no header, columns match by place, and the one called
/// `optional` may be absent. A LIBSVM file gets zeros for the features that it never mentions.
pub async fn read_like(
    file: &[u8],
    options: &ReadOptions,
    like: &[(&str, Kind)],
    optional: &str,
    progress: &Progress,
) -> Result<Reading> {
    let mut reading = read_table(file, options, progress).await?;
    if reading.layout.format == Format::Libsvm {
        let table = &mut reading.table;
        limits::check_shape(table.row_count, like.len())?;
        let present: HashSet<String> = table.columns.iter().map(|column| column.name.clone()).collect();
        let absent = like.iter().filter(|(name, _)| name.starts_with("feature ") && !present.contains(*name));
        let zeros = vec![0.0; table.row_count];
        table.columns.extend(
            absent.map(|&(name, _)| Column { name: name.into(), values: Values::Numbers(zeros.clone()) }),
        );
        return Ok(reading);
    }
    let partners = partners(&reading, like, optional);
    let mut corrected = options.clone();
    for (column, partner) in reading.table.columns.iter().zip(&partners) {
        if let Some((_, kind)) = partner.filter(|&(_, kind)| kind != column.values.kind()) {
            corrected.kinds.insert(column.name.clone(), kind);
        }
    }
    if corrected != *options {
        reading = read_table(file, &corrected, progress).await?;
    }
    for (column, partner) in reading.table.columns.iter_mut().zip(partners) {
        if let Some((name, _)) = partner {
            name.clone_into(&mut column.name);
        }
    }
    Ok(reading)
}

/// For each column that was read, the one that it stands for.
fn partners<'a>(reading: &Reading, like: &[(&'a str, Kind)], optional: &str) -> Vec<Option<(&'a str, Kind)>> {
    let columns = &reading.table.columns;
    if !reading.layout.header && (columns.len() == like.len() || columns.len() + 1 == like.len()) {
        let in_place = like.iter().filter(|(name, _)| columns.len() == like.len() || *name != optional);
        return in_place.copied().map(Some).collect();
    }
    let present: HashSet<&str> = columns.iter().map(|column| column.name.as_str()).collect();
    let exact: HashMap<&str, Kind> = like.iter().copied().collect();
    let unclaimed = like.iter().filter(|(name, _)| !present.contains(name));
    let mut loose: HashMap<String, _> =
        unclaimed.map(|&partner| (partner.0.to_lowercase(), partner)).collect();
    let partner = |column: &Column| {
        let same = exact.get_key_value(column.name.as_str()).map(|(&name, &kind)| (name, kind));
        same.or_else(|| loose.remove(&column.name.to_lowercase()))
    };
    columns.iter().map(partner).collect()
}
