//! The exact surface of an expression, with each corner then rounded to the nearest position.
//!
//! Operands count by their winding numbers, as in Zhou and others, "Mesh arrangements for solid
//! geometry" (2016). Triangles that meet no other pass unchanged, a connected *patch* at a time.
//! The others are cut by one overlay for each plane.

use alloc::vec;
use alloc::vec::Vec;

use super::canvas::{Canvas, Change, View};
use super::contact::contacts;
use super::facet::{Place, barycentrics};
use super::formula::Formula;
use super::labels::{Labeller, Skin, verdict};
use super::outlines::{Filler, Outline, Outlines};
use super::points::Points;
use super::sheets::Sheets;
use super::soup::{Origin, Soup};
use super::surface::{Surface, Weights, next, sides_of};
use super::tally::Tallies;
use super::traces::{Scene, Tracer};
use super::tree::{Bounds, Tree};
use super::windings::Windings;
use crate::algebra::Sign;
use crate::algebra::scalar::min;
use crate::error::{Result, ensure};
use crate::overlay::{MAX_CROSSINGS, NONE, Sweep, too_many_crossings};

/// A closed surface that rounding may have made cross itself.
pub(super) struct Rounded {
    pub(super) soup: Soup,
    /// For each vertex, whether it may not be where it should. Empty if all are.
    pub(super) is_moved: Vec<bool>,
    /// A box around the moved triangles meets no triangle but these. `None` stands for all.
    pub(super) near: Option<Vec<u32>>,
    /// How many pairs of the operands' triangles met.
    pub(super) contacts: usize,
}

pub(super) fn resolve(
    surface: &Surface,
    weights: &Weights,
    styles: &[u32],
    formula: &Formula,
) -> Result<Rounded> {
    let tree = Tree::new(surface);
    let sheets = Sheets::new(surface, contacts(surface, &tree, |_, _| true)?);
    let scene = Scene { surface, weights, sheets: &sheets, styles };
    let mut resolver = Resolver {
        scene,
        tree: &tree,
        formula,
        labeller: Labeller::new(scene, formula, Windings::new(surface, weights, &tree, &sheets)),
        canvas: Canvas::new(Points::new(surface, &vertices_of(surface, sheets.members()))),
        sweep: Sweep::default(),
        outlines: Outlines::default(),
    };
    let ways = resolver.judge_patches();
    resolver.cut_sheets()?;
    resolver.assemble(&ways)
}

/// The vertices of some triangles, each once.
fn vertices_of(surface: &Surface, triangles: &[u32]) -> Vec<u32> {
    let mut is_listed = vec![false; surface.soup.positions.len()];
    let vertices = triangles.iter().flat_map(|&triangle| surface.soup.triangles[triangle as usize]);
    vertices.filter(|&vertex| !core::mem::replace(&mut is_listed[vertex as usize], true)).collect()
}

struct Resolver<'a> {
    scene: Scene<'a>,
    tree: &'a Tree,
    formula: &'a Formula,
    labeller: Labeller<'a>,
    canvas: Canvas<'a>,
    sweep: Sweep<Change>,
    outlines: Outlines<'a>,
}

impl Resolver<'_> {
    /// For each triangle of a patch, whether the result has it as it is, turned over, or not at all.
    fn judge_patches(&mut self) -> Vec<Option<Sign>> {
        let Scene { surface, sheets, .. } = self.scene;
        let windings = &mut self.labeller.windings;
        let mut ways = vec![None; surface.len() as usize];
        let (mut stack, mut tallies) = (Vec::new(), Tallies::default());
        for seed in
            (0..surface.len()).filter(|&seed| sheets.name(seed) == NONE && surface.has_area(seed))
        {
            if ways[seed as usize].is_some() {
                continue;
            }
            tallies.clear();
            let side = sides_of(seed).into_iter().find(|&side| windings.is_known(side));
            let beside = windings.beside(side.unwrap_or(3 * seed), true, &mut tallies);
            let way = verdict(self.formula, &tallies, beside);
            ways[seed as usize] = Some(way);
            stack.push(seed);
            while let Some(triangle) = stack.pop() {
                for side in sides_of(triangle) {
                    let Some(neighbor) = surface.twin(side).map(|twin| twin / 3) else { continue };
                    if ways[neighbor as usize].is_some() {
                        continue;
                    }
                    if sheets.name(neighbor) == NONE {
                        ways[neighbor as usize] = Some(way);
                        stack.push(neighbor);
                    } else {
                        windings.remember(side, tallies.counts(beside[0]));
                        windings.remember(next(side), tallies.counts(beside[0]));
                    }
                }
            }
        }
        ways
    }

    fn cut_sheets(&mut self) -> Result<()> {
        let (mut tracer, deciders) = (Tracer::new(self.scene), self.formula.deciders());
        let (surface, sheets) = (self.scene.surface, self.scene.sheets);
        let (mut crossings, given) = (0, self.canvas.points.len());
        for members in sheets.iter() {
            if matches!(*members, [triangle] if self.is_buried(triangle, &deciders)) {
                continue;
            }
            let canvas = &mut self.canvas;
            canvas.start(View::new(members[0], &surface.facet(members[0])));
            tracer.draw(canvas, members);
            self.sweep.most_crossings = MAX_CROSSINGS - crossings;
            self.sweep.run(canvas, canvas.drawn.len(), tracer.segments.iter().copied())?;
            crossings += self.sweep.crossings();
            ensure(canvas.points.len() - given <= MAX_CROSSINGS, too_many_crossings())?;
            self.labeller.label(canvas, &self.sweep.arrangement, members)?;
            self.outlines.add(canvas, &self.sweep.arrangement, &self.labeller, members);
        }
        Ok(())
    }

    /// Whether a triangle is known to lie wholly within an operand that decides the result.
    fn is_buried(&mut self, triangle: u32, deciders: &[bool]) -> bool {
        let Scene { weights, sheets, .. } = self.scene;
        let windings = &mut self.labeller.windings;
        let buries = |&operand: &u32| {
            let others =
                sheets.contacts_of(triangle).map(|(contact, other)| contact.triangles[other]);
            let mut present = others.chain([triangle]).flat_map(|other| weights.of(other));
            deciders[operand as usize] && present.all(|(other, _)| other != operand)
        };
        let sides = sides_of(triangle);
        let Some(operand) = sides.into_iter().find_map(|side| windings.holders(side).find(buries))
        else {
            return false;
        };
        sides.into_iter().for_each(|side| windings.remember_within(side, operand));
        true
    }

    fn assemble(mut self, ways: &[Option<Sign>]) -> Result<Rounded> {
        let Scene { surface, sheets, .. } = self.scene;
        let is_kept = |way: &Option<Sign>| way.is_some_and(|way| way != Sign::Zero);
        let kept = || (0..surface.len()).filter(|&triangle| is_kept(&ways[triangle as usize]));
        let room = kept().count() + 2 * sheets.members().len();
        let mut soup = Soup {
            triangles: Vec::with_capacity(room),
            origins: Vec::with_capacity(room),
            ..Soup::default()
        };
        for triangle in kept().map(|triangle| triangle as usize) {
            let (is_turned, [a, b, c]) =
                (ways[triangle] == Some(Sign::Negative), surface.soup.triangles[triangle]);
            soup.push(
                if is_turned { [a, c, b] } else { [a, b, c] },
                surface.soup.origins[triangle].turned_if(is_turned),
            );
            [a, b, c].into_iter().for_each(|vertex| self.outlines.need(vertex));
        }

        let (whole, mut filler) = (soup.triangles.len(), Filler::default());
        for outline in &self.outlines.sheets {
            filler.fill(
                &mut self.canvas,
                &mut self.sweep,
                &self.outlines,
                outline,
                |points, [a, b, c], skin| {
                    let corners = || [a, b, c].map(|point| *points.position(point));
                    let origin = origin_of(self.scene, self.tree, outline, skin, corners);
                    soup.push(
                        if skin.way == Sign::Positive { [a, b, c] } else { [a, c, b] },
                        origin,
                    );
                },
            )?;
        }

        let points = &self.canvas.points;
        let mut is_moved = vec![false; points.len()];
        let mut any_welded = false;
        for point in soup.triangles[whole..].as_flattened_mut() {
            let site = points.site(*point);
            is_moved[site as usize] |= points.is_rounded(*point);
            any_welded |= core::mem::replace(point, site) != site;
        }
        if any_welded {
            soup.cancel(whole);
        }
        let near = self.near_moved(&soup, whole, &is_moved, kept());
        let used = soup.gather(points.len(), |point| *points.position(point));
        let mut is_moved: Vec<_> = used.into_iter().map(|point| is_moved[point as usize]).collect();
        if !is_moved.contains(&true) {
            is_moved.clear();
        }
        Ok(Rounded { soup, is_moved, near, contacts: sheets.contacts.len() })
    }

    /// The cut triangles, and the whole ones near those that have moved, unless that saves little.
    fn near_moved(
        &self,
        soup: &Soup,
        whole: usize,
        is_moved: &[bool],
        kept: impl Iterator<Item = u32>,
    ) -> Option<Vec<u32>> {
        let cut = &soup.triangles[whole..];
        if 4 * cut.len() > whole {
            return None;
        }
        let mut is_near = vec![false; self.scene.surface.len() as usize];
        // Triangles in a row are mostly of one sheet, so they share a search.
        for run in cut
            .chunk_by(|a, b| a.iter().any(|point| b.contains(point)))
            .flat_map(|run| run.chunks(4))
        {
            let moved = run
                .iter()
                .filter(|triangle| triangle.iter().any(|&point| is_moved[point as usize]));
            let corners =
                moved.flatten().map(|&point| self.tree.point(*self.canvas.points.position(point)));
            let bounds = corners.map(Bounds::at).fold(Bounds::EMPTY, Bounds::union);
            self.tree.for_each_in(&bounds, &mut |triangle| is_near[triangle as usize] = true);
        }
        let near = (0..).zip(kept).filter(|&(_, triangle)| is_near[triangle as usize]);
        Some(
            near.map(|(number, _)| number)
                .chain(whole as u32..soup.triangles.len() as u32)
                .collect(),
        )
    }
}

/// The origin of a new triangle: the first of its sheet and style that holds its centre.
fn origin_of(
    scene: Scene,
    tree: &Tree,
    outline: &Outline,
    skin: Skin,
    corners: impl Fn() -> [Place; 3],
) -> Origin {
    const FEW: usize = 8;
    let (surface, view) = (scene.surface, outline.view);
    let has_style = |&member: &u32| scene.style(member) == skin.style;
    let mut source = outline.members[0];
    if outline.members.len() > 1 {
        let [a, b, c] = corners();
        let centre = [0, 1, 2].map(|axis| {
            a[axis] + ((b[axis] / 3.0 - a[axis] / 3.0) + (c[axis] / 3.0 - a[axis] / 3.0))
        });
        // By how much the centre misses, and then the first.
        let mut best = (f64::INFINITY, NONE);
        let mut consider = |member: u32| {
            if scene.sheets.name(member) == view.sheet && has_style(&member) {
                let weights = barycentrics(surface.soup.corners(member), view.axis, centre);
                best = min(best, (-weights.into_iter().fold(0.0, min), member));
            }
        };
        if outline.members.len() <= FEW {
            outline.members.iter().copied().for_each(consider);
        } else {
            let [low, high] =
                [f64::next_down, f64::next_up].map(|nudge| tree.point(centre.map(nudge)));
            tree.for_each_in(&Bounds { low, high }, &mut consider);
        }
        let any = || outline.members.iter().copied().find(has_style).unwrap_or(source);
        source = if best.1 == NONE { any() } else { best.1 };
    }
    surface.soup.origins[source as usize].turned_if(view.way_of(surface, source) != skin.way)
}
