//! Jobs.

pub(crate) fn run(_races: &crate::race::Races) -> anyhow::Result<()> {
    Ok(())
}
