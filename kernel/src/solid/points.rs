//! The operands' vertices and the points constructed from them, each with one number.
//!
//! A constructed point is a recipe and its correctly rounded position. It also remembers the sheets
//! that it is known to lie in, so that most ties by construction need no arithmetic.

use alloc::vec::Vec;

use super::exact::{Cutter, Exact, turn};
use super::facet::{Place, is_level, seen_along};
use super::soup::sorted;
use super::surface::Surface;
use super::table::{Table, hash, hash_position};
use crate::algebra::Sign;
use crate::exact::orient2d;
use crate::overlay::NONE;

/// A plane with a front, by the numbers of what it passes through.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Carrier {
    Triangle(u32),
    /// Two vertices and an axis, as in [`Cutter::Wall`].
    Wall([u32; 2], u8),
}

#[derive(Clone, Copy)]
pub(super) enum Recipe {
    /// The position is exact.
    Given,
    /// Two vertices, and a plane that their line passes through.
    Pierce([u32; 2], Carrier),
    /// The planes of three triangles.
    Corner([u32; 3]),
}

struct Constructed {
    position: Place,
    recipe: Recipe,
    /// Which coordinates are known not to have been rounded.
    is_exact: [bool; 3],
    /// Some of the sheets whose planes it is in, and then [`NONE`].
    sheets: [u32; 6],
    /// The first point with the same rounded position.
    site: u32,
}

/// Equal points have equal numbers. The vertices come first.
pub(super) struct Points<'a> {
    surface: &'a Surface<'a>,
    vertices: &'a [Place],
    constructed: Vec<Constructed>,
    by_position: Table,
    /// What each point has been asked for by.
    names: Vec<([u32; 4], u32)>,
    by_name: Table,
}

impl<'a> Points<'a> {
    /// `near` are the vertices that a constructed point may turn out to be, each once.
    pub(super) fn new(surface: &'a Surface<'a>, near: &[u32]) -> Self {
        let vertices = &surface.soup.positions[..];
        let mut by_position = Table::with_capacity(2 * near.len());
        near.iter().for_each(|&at| by_position.insert(hash_position(vertices[at as usize]), at));
        let by_name = Table::with_capacity(near.len());
        Self { surface, vertices, constructed: Vec::new(), by_position, names: Vec::new(), by_name }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.vertices.len() + self.constructed.len()
    }

    #[inline(always)]
    fn constructed(&self, point: u32) -> Option<&Constructed> {
        self.constructed.get((point as usize).wrapping_sub(self.vertices.len()))
    }

    #[inline(always)]
    pub(super) fn position(&self, point: u32) -> &Place {
        self.constructed(point)
            .map_or_else(|| &self.vertices[point as usize], |made| &made.position)
    }

    /// The first point that rounds to the same position.
    #[inline]
    pub(super) fn site(&self, point: u32) -> u32 {
        self.constructed(point).map_or(point, |made| made.site)
    }

    /// Whether the position may not be exact.
    #[inline]
    pub(super) fn is_rounded(&self, point: u32) -> bool {
        self.constructed(point).is_some_and(|made| made.is_exact != [true; 3])
    }

    /// The point of a recipe. It lies in three sheets that meet only there, of which some may be
    /// [`NONE`] if the recipe has an edge. Then the last names the plane that the edge pierces.
    pub(super) fn construct(&mut self, recipe: Recipe, sheets: [u32; 3]) -> u32 {
        let ordered = |[a, b]: [u32; 2]| [a.min(b), a.max(b)];
        let name = match recipe {
            Recipe::Pierce(edge, carrier) if sheets.contains(&NONE) => {
                let ([a, b], [c, d]) = match carrier {
                    Carrier::Wall(other, _) if sheets[2] == NONE => (ordered(edge), ordered(other)),
                    _ => (ordered(edge), [NONE, sheets[2]]),
                };
                [a, b, c, d]
            }
            _ => {
                let [a, b, c] = sorted(sheets).0;
                [a, b, c, NONE]
            }
        };
        let hash = hash([0, 2].map(|at| u64::from(name[at]) << 32 | u64::from(name[at + 1])));
        let mut known = self.by_name.matches(hash).map(|entry| self.names[entry as usize]);
        if let Some((_, point)) = known.find(|known| known.0 == name) {
            return point;
        }
        drop(known);
        let point = self.find_or_add(recipe, sheets);
        self.by_name.insert(hash, self.names.len() as u32);
        self.names.push((name, point));
        point
    }

    fn find_or_add(&mut self, recipe: Recipe, sheets: [u32; 3]) -> u32 {
        let exact = self.expand(recipe, [0.0; 3]);
        let mut known = exact.fixed();
        for sheet in sheets.into_iter().filter(|&sheet| sheet != NONE) {
            if let Cutter::Level(origin, axis, _) = self.cutter(Carrier::Triangle(sheet)) {
                known[axis] = Some(origin[axis]);
            }
        }
        let (position, is_exact) = (exact.rounded(known), known.map(|value| value.is_some()));

        let hash = hash_position(position);
        let (mut site, mut equal) = (self.len() as u32, None);
        for other in self.by_position.matches(hash).filter(|&at| *self.position(at) == position) {
            site = site.min(other);
            let agrees = |axis: usize| {
                (is_exact[axis] && self.is_exact(other, axis))
                    || exact.lead(&self.exact(other), axis) == Sign::Zero
            };
            if equal.is_none() && (0..3).all(agrees) {
                equal = Some(other);
            }
        }
        let point = equal.unwrap_or(self.len() as u32);
        if equal.is_none() {
            self.by_position.insert(hash, point);
            self.constructed.push(Constructed {
                position,
                recipe,
                is_exact,
                sheets: [NONE; 6],
                site,
            });
        }
        if let Some(made) =
            self.constructed.get_mut((point as usize).wrapping_sub(self.vertices.len()))
        {
            made.learn(is_exact, sheets);
        }
        point
    }

    /// Positive if a point is in front of a plane, which is zero for all points of `sheet`.
    pub(super) fn side(&self, point: u32, carrier: Carrier, sheet: u32) -> Sign {
        let made = self.constructed(point);
        if made.is_some_and(|made| sheet != NONE && made.sheets.contains(&sheet)) {
            return Sign::Zero;
        }
        let position = *self.position(point);
        let recipe = made.map_or(Recipe::Given, |made| made.recipe);
        let holds = |vertex: &u32| match carrier {
            Carrier::Triangle(triangle) => {
                self.surface.soup.triangles[triangle as usize].contains(vertex)
            }
            Carrier::Wall(ends, _) => ends.contains(vertex),
        };
        match (recipe, carrier) {
            (Recipe::Given, _) if holds(&point) => Sign::Zero,
            (Recipe::Given, Carrier::Triangle(triangle)) => {
                self.surface.facet(triangle).side(position)
            }
            (Recipe::Given, Carrier::Wall([a, b], axis)) => {
                let corners = [self.vertices[a as usize], self.vertices[b as usize], position];
                orient2d(corners.map(|at| seen_along(axis.into(), at)))
            }
            (Recipe::Pierce(ends, _), _) if ends.iter().all(holds) => Sign::Zero,
            (Recipe::Pierce(_, Carrier::Wall(ends, own)), Carrier::Wall(_, axis))
                if own == axis && ends.iter().all(holds) =>
            {
                Sign::Zero
            }
            _ => {
                let cutter = self.cutter(carrier);
                let by_coordinate = |axis: usize| {
                    let (value, way) = cutter.level(axis)?;
                    let side = Sign::of(position[axis] - value) * way;
                    (side != Sign::Zero || self.is_exact(point, axis)).then_some(side)
                };
                (0..3)
                    .find_map(by_coordinate)
                    .unwrap_or_else(|| self.expand(recipe, position).side(&cutter))
            }
        }
    }

    /// Positive if the first point is further along an axis.
    #[inline]
    pub(super) fn lead(&self, a: u32, b: u32, axis: usize) -> Sign {
        let difference = self.position(a)[axis] - self.position(b)[axis];
        if difference != 0.0 || (self.is_exact(a, axis) && self.is_exact(b, axis)) {
            return Sign::of(difference);
        }
        self.exact(a).lead(&self.exact(b), axis)
    }

    /// Positive if three points run counter-clockwise in two of their coordinates.
    pub(super) fn turn(&self, points: [u32; 3], axes: [usize; 2]) -> Sign {
        if points.iter().all(|&point| axes.iter().all(|&axis| self.is_exact(point, axis))) {
            return orient2d(points.map(|point| axes.map(|axis| self.position(point)[axis])));
        }
        turn(points.map(|point| self.exact(point)).each_ref(), axes)
    }

    #[inline]
    fn is_exact(&self, point: u32, axis: usize) -> bool {
        self.constructed(point).is_none_or(|made| made.is_exact[axis])
    }

    fn exact(&self, point: u32) -> Exact {
        let recipe = self.constructed(point).map_or(Recipe::Given, |made| made.recipe);
        self.expand(recipe, *self.position(point))
    }

    #[inline]
    fn expand(&self, recipe: Recipe, position: Place) -> Exact {
        match recipe {
            Recipe::Given => Exact::Given(position),
            Recipe::Pierce(ends, carrier) => {
                Exact::Pierce(ends.map(|end| self.vertices[end as usize]), self.cutter(carrier))
            }
            Recipe::Corner(triangles) => {
                Exact::Corner(triangles.map(|at| self.cutter(Carrier::Triangle(at))))
            }
        }
    }

    #[inline]
    fn cutter(&self, carrier: Carrier) -> Cutter {
        match carrier {
            Carrier::Wall(ends, axis) => {
                Cutter::Wall(ends.map(|end| self.vertices[end as usize]), axis.into())
            }
            Carrier::Triangle(triangle) => {
                let (corners, facing) =
                    (self.surface.soup.corners(triangle), self.surface.facings[triangle as usize]);
                if is_level(corners, facing.axis()) {
                    Cutter::Level(corners[0], facing.axis(), facing.sign)
                } else {
                    Cutter::Triangle(corners)
                }
            }
        }
    }
}

impl Constructed {
    /// Takes in what another recipe of the same point shows.
    fn learn(&mut self, is_exact: [bool; 3], sheets: [u32; 3]) {
        (0..3).for_each(|axis| self.is_exact[axis] |= is_exact[axis]);
        if self.is_exact == [true; 3] {
            self.recipe = Recipe::Given;
        }
        for sheet in sheets {
            if let Some(place) = self.sheets.iter_mut().find(|own| **own == sheet || **own == NONE)
            {
                *place = sheet;
            }
        }
    }
}
