//! Boolean expressions of meshes, and their results.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::attributes::Palette;
use super::error::SolidError;
use super::formula::{Formula, Term};
use super::resolve::{Rounded, resolve};
use super::rounding::{Precision, Rounding};
use super::soup::{Origin, Soup};
use super::surface::{Surface, Weights};
use crate::algebra::{Space, World};
use crate::error::{Error, Result, ensure};
use crate::mesh::{Mesh, Side};
use crate::overlay::Operation;

/// The most triangles, and the most vertices, that the operands of an expression can have together.
pub const MAX_TRIANGLES: usize = 1 << 28;

/// Closed meshes, combined by `|`, `&`, `-` and `^`, to be evaluated at once with no rounding between.
///
/// A point is inside a mesh where that winds around it more than zero times. So meshes may touch,
/// share faces, be hollow, or cross themselves. The expression of one mesh resolves its crossings.
#[derive(Clone, Debug)]
pub struct Expression<'a, S: Space = World> {
    operands: Vec<&'a Mesh<S>>,
    terms: Vec<Term>,
}

/// How to finish a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Finish {
    /// Whether to collapse the edges that move the surface by less than 2⁻³⁸ of its largest
    /// coordinate. Without this, slivers pile up when results are used as operands. With it, real
    /// features as thin as that go too.
    pub tidy: bool,
    /// The numbers that the coordinates must be.
    pub precision: Precision,
}

/// The result of an [`Expression`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid<S: Space = World> {
    /// Closed, and facing outward. It has each attribute that any operand has, interpolated, and
    /// the operands' material numbers. It need not be a manifold: parts may share a vertex or an edge.
    pub mesh: Mesh<S>,
    /// Where each triangle comes from.
    pub sources: Vec<Source>,
    /// How many pairs of the operands' triangles meet in more than shared corners and edges.
    /// Equal triangles count as one.
    pub intersections: usize,
    /// What rounding did.
    pub rounding: Rounding,
}

/// The triangle that a triangle of a result is part of.
///
/// Triangles that are cut merge with others in their plane, if they have one material and the same
/// attributes all over. The source is then the first that holds the new triangle's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Source {
    /// The mesh, counted from zero in the order of the expression.
    pub operand: u32,
    /// Its triangle.
    pub triangle: u32,
    /// Whether the new triangle faces the other way.
    pub is_flipped: bool,
}

impl<'a, S: Space> From<&'a Mesh<S>> for Expression<'a, S> {
    fn from(mesh: &'a Mesh<S>) -> Self {
        Self { operands: vec![mesh], terms: vec![Term::Operand] }
    }
}

impl<'a, S: Space> Expression<'a, S> {
    /// An operation on any number of meshes or expressions. With none, the result is empty.
    pub fn new(operation: Operation, operands: impl IntoIterator<Item: Into<Self>>) -> Self {
        let (mut whole, mut count) = (Self { operands: vec![], terms: vec![] }, 0);
        for operand in operands {
            whole.append(operand.into());
            count += 1;
        }
        whole.terms.push(Term::Apply(operation, count));
        whole
    }

    fn append(&mut self, other: Self) {
        self.operands.extend(other.operands);
        self.terms.extend(other.terms);
    }

    /// Lets a run of one operation be one node.
    fn then(mut self, operation: Operation, other: Self) -> Self {
        let mut count = 1;
        if let Some(&Term::Apply(last, arguments @ 1..)) = self.terms.last()
            && last == operation
        {
            self.terms.pop();
            count = arguments;
        }
        self.append(other);
        self.terms.push(Term::Apply(operation, count + 1));
        self
    }

    /// The exact result, with each new corner at the nearest position. Where that would make it cross
    /// itself, the corners concerned are snapped to a grid: see [`Rounding`].
    ///
    /// Fails with [`SolidError::Open`] unless each operand is closed and oriented, once vertices at
    /// one position count as one. Fails beyond [`MAX_TRIANGLES`], and once more than
    /// [`MAX_CROSSINGS`](crate::overlay::MAX_CROSSINGS) pairs of triangles meet or points are made.
    pub fn evaluate(&self) -> Result<Solid<S>> {
        self.evaluate_with(Finish::default())
    }

    /// The same as [`evaluate`](Self::evaluate), finished another way.
    pub fn evaluate_with(&self, finish: Finish) -> Result<Solid<S>> {
        let sources = Sources::new(&self.operands)?;
        sources.solid(self.resolve(&sources.styles)?, finish, Rounding::NONE)
    }

    pub(super) fn resolve(&self, styles: &[u32]) -> Result<Rounded> {
        let soup = gather(&self.operands)?;
        let sizes: Vec<_> = self.operands.iter().map(|mesh| mesh.triangles().len()).collect();
        let mut weights = Weights::new(&sizes);
        match Surface::of_operands(&soup, &mut weights) {
            Ok(surface) => resolve(&surface, &weights, styles, &Formula::new(&self.terms)),
            Err(operand) => Err(opening(operand, self.operands[operand]).into()),
        }
    }

    /// The result as a mesh that is fit to be an operand again: [tidied](Finish::tidy) and verified.
    /// Fails as [`evaluate`](Self::evaluate) does, or with [`SolidError::Unverified`].
    pub fn to_mesh(&self) -> Result<Mesh<S>> {
        let solid = self.evaluate_with(Finish { tidy: true, ..Finish::default() })?;
        if solid.rounding.is_verified { Ok(solid.mesh) } else { Err(SolidError::Unverified.into()) }
    }
}

/// What the triangles of a result take from the operands.
pub(super) struct Sources<S: Space> {
    palette: Palette<S>,
    pub(super) styles: Vec<u32>,
    /// How many triangles come before each operand.
    starts: Vec<usize>,
}

impl<S: Space> Sources<S> {
    pub(super) fn new(operands: &[&Mesh<S>]) -> Result<Self> {
        let palette = Palette::new(operands)?;
        let sizes = operands.iter().map(|mesh| mesh.triangles().len());
        let starts = sizes.scan(0, |sum: &mut usize, size| {
            Some(core::mem::replace(sum, sum.saturating_add(size)))
        });
        Ok(Self { styles: palette.styles(), palette, starts: starts.collect() })
    }

    pub(super) fn solid(
        &self,
        rounded: Rounded,
        finish: Finish,
        so_far: Rounding,
    ) -> Result<Solid<S>> {
        let intersections = rounded.contacts;
        let (soup, rounding) = finished(rounded, &self.styles, finish, so_far)?;
        let source = |origin: &Origin| {
            let operand = self.starts.partition_point(|&start| start <= origin.triangle()) - 1;
            let triangle = (origin.triangle() - self.starts[operand]) as u32;
            Source { operand: operand as u32, triangle, is_flipped: origin.is_turned() }
        };
        let sources = soup.origins.iter().map(source).collect();
        Ok(Solid { mesh: self.palette.paint(soup)?, sources, intersections, rounding })
    }
}

pub(super) fn finished(
    mut rounded: Rounded,
    styles: &[u32],
    finish: Finish,
    mut report: Rounding,
) -> Result<(Soup, Rounding)> {
    /// Snapping makes new slivers, and collapsing those may make new crossings.
    const MOST_PASSES: usize = 3;
    let mut passes = 0;
    loop {
        if finish.tidy {
            rounded = rounded.tidied(styles, &mut report);
        }
        let rounds = report.rounds;
        let soup = rounded.settle(styles, finish.precision, &mut report)?;
        passes += 1;
        if !finish.tidy || report.rounds == rounds || passes == MOST_PASSES {
            return Ok((soup, report));
        }
        rounded = Rounded::anywhere(soup);
    }
}

/// The triangles of some meshes, welded.
fn gather<S: Space>(meshes: &[&Mesh<S>]) -> Result<Soup> {
    let total = |count: fn(&Mesh<S>) -> usize, what| {
        let total = meshes.iter().map(|mesh| count(mesh)).fold(0, usize::saturating_add);
        ensure(total <= MAX_TRIANGLES, Error::TooMany { what, limit: MAX_TRIANGLES })
            .map(|()| total)
    };
    let triangles = total(|mesh| mesh.triangles().len(), "triangles")?;
    let mut soup = Soup {
        positions: Vec::with_capacity(total(|mesh| mesh.positions().len(), "vertices")?),
        triangles: Vec::with_capacity(triangles),
        origins: (0..triangles).map(Origin::new).collect(),
    };
    for mesh in meshes {
        let first = soup.positions.len() as u32;
        soup.triangles
            .extend(mesh.triangles().iter().map(|[a, b, c]| [a + first, b + first, c + first]));
        soup.positions.extend(mesh.positions().iter().map(|position| position.to_array()));
    }
    soup.weld();
    Ok(soup)
}

/// Where a mesh is open.
#[cold]
fn opening<S: Space>(operand: usize, mesh: &Mesh<S>) -> SolidError {
    let rim = mesh.edges().rim();
    let ends = rim.sides.first().map_or([0; 2], |side| side.ends(mesh.triangles()));
    let example = ends.map(|vertex| mesh.positions()[vertex as usize].to_array());
    let at =
        |side: &Side| side.ends(mesh.triangles()).map(|vertex| mesh.positions()[vertex as usize]);
    SolidError::Open { operand, edges: rim.sides.chunk_by(|a, b| at(a) == at(b)).count(), example }
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident, $operation:ident, $operator:ident::$method:ident;)+) => {
        $(
            impl<'a, S: Space, Other: Into<Self>> $operator<Other> for Expression<'a, S> {
                type Output = Self;
                fn $method(self, other: Other) -> Self {
                    self.then(Operation::$operation, other.into())
                }
            }

            impl<'a, S: Space, Other: Into<Expression<'a, S>>> $operator<Other> for &'a Mesh<S> {
                type Output = Expression<'a, S>;
                fn $method(self, other: Other) -> Expression<'a, S> {
                    Expression::from(self).$method(other)
                }
            }
        )+

        impl<S: Space> Mesh<S> {
            $(
                $(#[$doc])*
                /// Both meshes must be closed. It is finished as by [`Expression::to_mesh`], so it can be
                /// an operand in turn.
                pub fn $name(&self, other: &Self) -> Result<Self> {
                    self.$method(other).to_mesh()
                }
            )+
        }
    };
}

operations! {
    /// The solid that is in either.
    union, Union, BitOr::bitor;
    /// The solid that is in both.
    intersection, Intersection, BitAnd::bitand;
    /// The solid that is in this and not in the other.
    difference, Difference, Sub::sub;
    /// The solid that is in one and not in both.
    xor, Xor, BitXor::bitxor;
}
