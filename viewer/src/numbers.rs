//! Numbers on the command line.

/// One finite number.
pub(crate) fn number(text: &str) -> Result<f64, String> {
    let value = text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    value.ok_or(format!("{:?} is not a finite number", text.trim()))
}

/// So many finite numbers, between commas.
pub(crate) fn numbers<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let values: Vec<f64> = text.split(',').map(number).collect::<Result<_, _>>()?;
    values.try_into().map_err(|found: Vec<_>| {
        format!("expected {N} numbers between commas, found {}", found.len())
    })
}
