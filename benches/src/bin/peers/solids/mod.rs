//! Booleans, overlays and sections.

mod booleans;
mod layers;
mod overlays;

pub(crate) fn run(races: &crate::race::Races) -> anyhow::Result<()> {
    booleans::run(races)?;
    overlays::run(races)?;
    layers::run(races)
}
