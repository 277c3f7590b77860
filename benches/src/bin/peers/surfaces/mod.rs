//! Polygon triangulation and ray casting.

mod polygons;
mod rays;

pub(crate) fn run(races: &crate::race::Races) -> anyhow::Result<()> {
    polygons::run(races)?;
    rays::run(races)
}
