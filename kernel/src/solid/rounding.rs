//! Making sure that a surface whose corners have been rounded does not cross itself.
//!
//! The triangles that do are snapped to a coarser grid and resolved again, as in Valque and Lazard,
//! "Resolving self-intersections in 3D meshes while preserving floating-point coordinates" (2025).

use alloc::vec;
use alloc::vec::Vec;

use super::contact::contacts;
use super::facet::{Place, minus};
use super::formula::{Formula, Term};
use super::resolve::{Rounded, resolve};
use super::soup::Soup;
use super::surface::{Surface, Weights};
use super::table::{Table, hash_position};
use super::tidy::collapse_edges;
use super::tree::Tree;
use crate::algebra::Scalar;
use crate::algebra::scalar::max;
use crate::error::{Error, Result, ensure};

/// The numbers that a result's coordinates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Any `f64`. Snapping starts at 2⁻⁴⁰ of the largest coordinate of the triangles that cross.
    #[default]
    Double,
    /// Values of `f32`, for the formats that hold no more. Every vertex is rounded, and snapping
    /// starts at 2⁻¹⁶, which can erase a small part that is far from the origin.
    Single,
}

/// What it took to give an exact result coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rounding {
    /// Whether no two triangles meet but in shared corners and edges, and all have area. If not,
    /// the mesh is still closed, and its winding numbers are right but within `moved` of its surface.
    pub is_verified: bool,
    /// How often vertices were snapped. With none, each is the position nearest the exact one.
    pub rounds: u32,
    /// A bound on how far snapping and tidying have moved the surface.
    pub moved: f64,
}

impl Rounding {
    /// The most rounds of snapping.
    pub const MAX_ROUNDS: u32 = 6;

    pub(super) const NONE: Self = Self { is_verified: true, rounds: 0, moved: 0.0 };
}

impl Rounded {
    /// A surface of which any vertex may have moved.
    pub(super) fn anywhere(soup: Soup) -> Self {
        Self { is_moved: vec![true; soup.positions.len()], soup, near: None, contacts: 0 }
    }

    /// The surface, free of crossings unless the report says otherwise.
    pub(super) fn settle(
        mut self,
        styles: &[u32],
        precision: Precision,
        report: &mut Rounding,
    ) -> Result<Soup> {
        // Snapping can make more crossings than it removes. If it keeps doing so, the best stands.
        let most_triangles = 2 * self.soup.triangles.len() + 1000;
        let mut best: Option<(usize, Soup, Rounding)> = None;
        for round in 0..=Rounding::MAX_ROUNDS {
            if precision == Precision::Single {
                self = self.narrowed()?;
            }
            let Ok(offenders) = self.offenders() else { break };
            if offenders.is_empty() {
                report.is_verified = true;
                return Ok(self.soup);
            }
            if best.as_ref().is_none_or(|best| offenders.len() < best.0) {
                best = Some((offenders.len(), self.soup.clone(), *report));
            }
            if round == Rounding::MAX_ROUNDS {
                break;
            }
            report.rounds += 1;
            report.moved += snap(&mut self.soup, &offenders, styles, precision, round);
            match resolve_alone(&self.soup, styles) {
                Ok(resolved) if resolved.soup.triangles.len() <= most_triangles => self = resolved,
                _ => break,
            }
        }
        let (soup, so_far) = best.map_or((self.soup, *report), |(_, soup, report)| (soup, report));
        *report = Rounding { is_verified: false, ..so_far };
        Ok(soup)
    }

    /// The surface without the edges that move it by less than 2⁻³⁸ of its largest coordinate.
    pub(super) fn tidied(mut self, styles: &[u32], report: &mut Rounding) -> Self {
        let tolerance = share_of_largest(self.soup.positions.as_flattened(), -38);
        let all = 0..self.soup.positions.len() as u32;
        let Some(moved) = collapse_edges(&mut self.soup, styles, all, tolerance) else {
            return self;
        };
        report.moved += moved;
        Self::anywhere(self.soup)
    }

    fn narrowed(self) -> Result<Self> {
        let mut soup = self.soup;
        let coordinates = soup.positions.as_flattened_mut();
        coordinates.iter_mut().for_each(|value| *value = f64::from(*value as f32));
        ensure(coordinates.iter().all(|value| value.is_finite()), Error::Overflow("result"))?;
        soup.weld();
        soup.cancel(0);
        soup.compact();
        Ok(Self::anywhere(soup))
    }

    /// The vertices of the triangles that meet others, or have no area.
    fn offenders(&self) -> Result<Vec<u32>> {
        if self.is_moved.is_empty() {
            return Ok(Vec::new());
        }
        let Some(near) = &self.near else { return offenders(&self.soup, &self.is_moved) };
        let triangles = near.iter().map(|&at| self.soup.triangles[at as usize]).collect();
        let mut part = Soup { triangles, ..Soup::default() };
        let used =
            part.gather(self.soup.positions.len(), |vertex| self.soup.positions[vertex as usize]);
        let is_moved: Vec<_> = used.iter().map(|&vertex| self.is_moved[vertex as usize]).collect();
        Ok(offenders(&part, &is_moved)?.into_iter().map(|vertex| used[vertex as usize]).collect())
    }
}

fn offenders(soup: &Soup, is_moved: &[bool]) -> Result<Vec<u32>> {
    let surface = Surface::new(soup);
    let has_moved = |triangle: &[u32; 3]| triangle.iter().any(|&vertex| is_moved[vertex as usize]);
    let have_moved: Vec<_> = soup.triangles.iter().map(has_moved).collect();
    let is_wanted = |a: u32, b: u32| have_moved[a as usize] || have_moved[b as usize];
    let contacts = contacts(&surface, &Tree::new(&surface), is_wanted)?;
    let flat = (0..surface.len()).filter(|&triangle| !surface.has_area(triangle));
    let triangles = contacts.iter().flat_map(|contact| contact.triangles).chain(flat);
    Ok(triangles.flat_map(|triangle| soup.triangles[triangle as usize]).collect())
}

/// The surface of what a closed surface winds around.
pub(super) fn resolve_alone(soup: &Soup, styles: &[u32]) -> Result<Rounded> {
    let mut weights = Weights::new(&[soup.triangles.len()]);
    let surface =
        Surface::of_operands(soup, &mut weights).expect("moving vertices opens no surface");
    resolve(&surface, &weights, styles, &Formula::new(&[Term::Operand]))
}

/// A power of two that is about 2^`exponent` of the largest of some numbers, and not zero.
fn share_of_largest(values: &[f64], exponent: i32) -> f64 {
    max(libm::scalbn(1.0 / f64::safe_scale(values), exponent), f64::from_bits(1))
}

/// Makes a closed surface simpler about some vertices. Returns a bound on how far it moved.
///
/// What one round leaves is mostly skins about as thin as the grid, in which each new corner makes
/// new crossings. So later rounds have coarser grids, and collapse the slivers there too.
fn snap(
    soup: &mut Soup,
    vertices: &[u32],
    styles: &[u32],
    precision: Precision,
    round: u32,
) -> f64 {
    let positions: Vec<_> =
        vertices.iter().map(|&vertex| soup.positions[vertex as usize]).collect();
    let exponent = if precision == Precision::Single { -16 } else { -40 };
    let step =
        share_of_largest(positions.as_flattened(), exponent + round.saturating_sub(1) as i32);
    let moved = move_to_grid(soup, vertices, step);
    let sites = soup.weld();
    if round == 0 {
        return moved;
    }
    let seeds = vertices.iter().map(|&vertex| sites[vertex as usize]);
    moved + collapse_edges(soup, styles, seeds, 4.0 * step).unwrap_or(0.0)
}

/// Moves some vertices to a grid, with all others in their cells. Returns the longest way.
fn move_to_grid(soup: &mut Soup, vertices: &[u32], step: f64) -> f64 {
    let node = |position: Place| {
        position.map(|value| {
            Some(libm::round(value / step) * step + 0.0)
                .filter(|node| node.is_finite())
                .unwrap_or(value)
        })
    };

    let (mut nodes, mut table) = (Vec::new(), Table::with_capacity(vertices.len()));
    let is_listed = |table: &Table, nodes: &[Place], node: Place| {
        table.matches(hash_position(node)).any(|at| nodes[at as usize] == node)
    };
    for node in vertices.iter().map(|&vertex| node(soup.positions[vertex as usize])) {
        if !is_listed(&table, &nodes, node) {
            table.insert(hash_position(node), nodes.len() as u32);
            nodes.push(node);
        }
    }
    let mut longest = 0.0;
    for position in &mut soup.positions {
        let node = node(*position);
        if is_listed(&table, &nodes, node) {
            let [x, y, z] = minus(node, core::mem::replace(position, node));
            longest = max(longest, libm::hypot(libm::hypot(x, y), z));
        }
    }
    longest
}
