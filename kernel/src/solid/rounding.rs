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
use super::tree::Tree;
use crate::algebra::Scalar;
use crate::algebra::scalar::max;
use crate::error::{Error, Result, ensure};

/// The numbers that a result's coordinates are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// Any `f64`. Snapping is to 2⁻⁴⁰ of the largest coordinate of the triangles that cross.
    #[default]
    Double,
    /// Values of `f32`, for the formats that hold no more. Every vertex is rounded, and snapping is
    /// to 2⁻¹⁶, which can erase a small part that is far from the origin.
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
        for round in 0.. {
            if precision == Precision::Single {
                self = self.narrowed()?;
            }
            let offenders = self.offenders();
            report.is_verified = offenders.as_ref().is_ok_and(Vec::is_empty);
            let Ok(offenders) = offenders else { break };
            if offenders.is_empty() || round == Rounding::MAX_ROUNDS {
                break;
            }
            let mut snapped = self.soup.clone();
            let moved = snap(&mut snapped, &offenders, precision);
            let Ok(resolved) = resolve_alone(&snapped, styles) else { break };
            report.rounds += 1;
            report.moved += moved;
            self = resolved;
        }
        Ok(self.soup)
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

/// Moves some vertices to a grid, with all others in their cells. Returns the longest way.
fn snap(soup: &mut Soup, vertices: &[u32], precision: Precision) -> f64 {
    let coordinates = vertices.iter().flat_map(|&vertex| soup.positions[vertex as usize]);
    let largest = coordinates.fold(0.0, |most, value| max(most, value.abs()));
    let bits = if precision == Precision::Single { 16 } else { 40 };
    let step = libm::scalbn(1.0 / f64::safe_scale(&[largest]), -bits);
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
    soup.weld();
    longest
}
