//! Numbers on the command line.

use uvn_raster::prelude::*;

/// One finite number.
pub(crate) fn number(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or(format!("{:?} is not a finite number", text.trim()))
}

/// One finite number above zero.
pub(crate) fn positive(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&value| value > 0.0).ok_or("it must be greater than zero".into())
}

/// So many finite numbers, between commas.
pub(crate) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let values: Vec<f64> = text.split(',').map(number).collect::<Result<_, _>>()?;
    values.try_into().map_err(|found: Vec<_>| {
        format!("expected {N} numbers between commas, found {}", found.len())
    })
}

/// Three numbers that are not all zero.
pub(crate) fn direction(text: &str) -> Result<Unit3, String> {
    Vector3::from(numbers(text)?).normalize().map_err(|error| error.to_string())
}

/// A picture's width and height.
pub(crate) fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    let sides = sides.ok_or("expected a width and a height, as in 800x600")?;
    let fits = sides.iter().all(|side| (1..=Frame::MAX_SIDE).contains(side));
    fits.then_some(sides).ok_or(format!("each side must be from 1 to {}", Frame::MAX_SIDE))
}
