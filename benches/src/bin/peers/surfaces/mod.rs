//! Polygon triangulation, queries on meshes and point clouds, and simplification.

mod models;

mod neighbors;
mod polygons;
mod proximity;
mod rays;
mod simplify;
mod ties;

pub(crate) fn run(races: &crate::race::Races) -> anyhow::Result<()> {
    polygons::run(races)?;
    rays::run(races)?;
    ties::run(races)?;
    proximity::run(races)?;
    neighbors::run(races)?;
    simplify::run(races)
}
