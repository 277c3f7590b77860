//! A camera's lists of numbers, flat or in rows.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of numbers, or of rows of numbers")]
enum Numbers {
    Flat(Vec<f64>),
    Rows(Vec<Vec<f64>>),
}

/// Reads the numbers row by row, and has `pick` take what it needs of them.
fn read<'de, D: Deserializer<'de>, T>(
    json: D,
    expected: &str,
    pick: impl Fn(&[f64], Option<usize>) -> Option<T>,
) -> Result<Option<T>, D::Error> {
    let picked = match Option::deserialize(json)? {
        None => return Ok(None),
        Some(Numbers::Flat(numbers)) => pick(&numbers, None),
        Some(Numbers::Rows(rows)) => {
            let is_even = rows.iter().all(|row| row.len() == rows[0].len());
            rows.first().filter(|_| is_even).and_then(|row| pick(&rows.concat(), Some(row.len())))
        }
    };
    picked.map(Some).ok_or_else(|| D::Error::custom(format_args!("expected {expected}")))
}

pub(super) fn vector<'de, D: Deserializer<'de>>(json: D) -> Result<Option<[f64; 3]>, D::Error> {
    read(json, "3 numbers", |numbers, _| numbers.try_into().ok())
}

pub(super) fn intrinsics<'de, D: Deserializer<'de>>(json: D) -> Result<Option<[f64; 4]>, D::Error> {
    let expected = "[fx, fy, cx, cy], or the matrix [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]";
    read(json, expected, |numbers, columns| match (numbers, columns) {
        (&[fx, fy, cx, cy], None | Some(1 | 4)) => Some([fx, fy, cx, cy]),
        (&[fx, 0.0, cx, 0.0, fy, cy, 0.0, 0.0, 1.0], _) => Some([fx, fy, cx, cy]),
        _ => None,
    })
}

pub(super) fn extrinsics<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<[f64; 12]>, D::Error> {
    let expected = "the three rows of [R|t], with four numbers each, and perhaps 0, 0, 0, 1";
    read(json, expected, |numbers, columns| match (numbers.split_first_chunk()?, columns) {
        ((rows, [] | [0.0, 0.0, 0.0, 1.0]), None | Some(4)) => Some(*rows),
        _ => None,
    })
}
