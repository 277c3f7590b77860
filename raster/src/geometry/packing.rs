//! Positions as `f32`, measured from an origin near what is seen of them.
//!
//! A mesh is packed about its middle, which serves any camera that stands well back. One that comes
//! close to a small part of it, as beside a stray vertex or within a survey, would see the rounding.
//! For that camera the mesh is packed again, about the camera.

use std::sync::{Arc, Mutex, PoisonError};

use uvn_asset::internal::ensure_room;
use uvn_kernel::algebra::Scalar;
use uvn_kernel::prelude::*;

use crate::error::Result;
use crate::packet::{LANES, Record};

/// How many times farther than the nearest detail a packed position may lie from its origin.
/// Rounding then moves that detail by about 1/256 of a pixel.
const MOST_LEVERAGE: f64 = 64.0;

/// Positions that are ready for the vertex stage.
#[derive(Clone, Default)]
pub(crate) struct Packed {
    /// Padded to whole packets.
    pub(crate) positions: Vec<Record>,
    /// Takes them to where the mesh had them.
    pub(crate) unpack: Affine3<Model>,
    /// Around those that are used, unless some are beyond the range of `f32`.
    pub(crate) bounds: Option<Aabb3<Model>>,
}

/// Where a camera sees the finest detail.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    center: Point3<View>,
    /// Within this distance of it, detail gets no finer.
    radius: f64,
    /// Whether it gets coarser beyond, as in perspective.
    recedes: bool,
}

/// A geometry's positions, as they are and packed.
#[derive(Default)]
pub(crate) struct Positions {
    pub(crate) exact: Vec<Point3<Model>>,
    /// Around the finite ones that are used.
    pub(crate) bounds: Option<Aabb3<Model>>,
    pub(crate) whole: Arc<Packed>,
    /// The latest packings about a camera: one for each instance that was close to it.
    close_ups: Mutex<Vec<Arc<Packed>>>,
}

impl Focus {
    pub(crate) fn of(lens: Lens) -> Self {
        if lens.is_perspective() {
            return Self { center: Point3::origin(), radius: lens.near(), recedes: true };
        }
        let (window, near) = (lens.window(), lens.near());
        let radius = window.size().length();
        let depth = (lens.far().unwrap_or(near) - near).clamp(0.0, MOST_LEVERAGE * radius);
        Self { center: window.center().extend(-near - depth / 2.0), radius, recedes: false }
    }
}

impl Positions {
    /// Centred and scaled, so that a mesh keeps its detail at any size and any place.
    pub(super) fn centered(exact: Vec<Point3<Model>>, bounds: Aabb3<Model>) -> Self {
        let half = bounds.max() - bounds.center();
        let scale = if half == Vector3::zero() { 1.0 } else { f64::safe_scale(&half.to_array()) };
        Self::about(bounds.center(), scale, exact, Some(bounds))
    }

    /// With the very numbers that were given, which may be NaN.
    pub(super) fn unchanged(exact: Vec<Point3<Model>>, bounds: Option<Aabb3<Model>>) -> Self {
        Self::about(Point3::origin(), 1.0, exact, bounds)
    }

    fn about(
        origin: Point3<Model>,
        scale: f64,
        exact: Vec<Point3<Model>>,
        bounds: Option<Aabb3<Model>>,
    ) -> Self {
        let mut whole = Packed::default();
        whole.fill(&exact, bounds, origin, scale);
        Self { exact, bounds, whole: whole.into(), close_ups: Mutex::default() }
    }

    /// The packing for a camera. It depends on nothing else, so neither does a picture.
    pub(crate) fn packed_for(
        &self,
        focus: Focus,
        to_view: Affine3<Model, View>,
    ) -> Result<Arc<Packed>> {
        let Some((origin, scale)) = self.close_up_grid(focus, to_view) else {
            return Ok(Arc::clone(&self.whole));
        };
        let mut all = self.close_ups.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = all.iter().find(|packed| packed.unpack == unpacking(origin, scale)) {
            return Ok(Arc::clone(known));
        }
        // The memory of one that no draw reads serves again.
        let idle = all.iter_mut().position(|packed| Arc::get_mut(packed).is_some());
        let mut packed = idle.map(|place| all.swap_remove(place)).unwrap_or_default();
        if idle.is_none() {
            ensure_room(
                self.exact.len() * (all.len() + 1),
                size_of::<Record>(),
                "the meshes near the camera",
            )?;
        }
        Arc::make_mut(&mut packed).fill(&self.exact, self.bounds, origin, scale);
        all.push(Arc::clone(&packed));
        Ok(packed)
    }

    /// The origin and the scale of a packing about the camera, if the whole one is too coarse.
    /// Origins lie on a grid, so that a camera can move a little before it needs another.
    fn close_up_grid(
        &self,
        focus: Focus,
        to_view: Affine3<Model, View>,
    ) -> Option<(Point3<Model>, f64)> {
        let bounds = self.bounds?;
        let stretch = to_view.axes().map(Vector3::length).into_iter().max_by(f64::total_cmp)?;
        let radius = stretch * (bounds.max() - bounds.center()).length();
        let lever = radius + stretch * bounds.center().distance_to(self.whole.unpack.origin());
        if lever <= MOST_LEVERAGE * focus.radius {
            return None;
        }
        let gap = (to_view * bounds.center()).distance_to(focus.center) - radius;
        let nearest = if focus.recedes && gap > focus.radius { gap } else { focus.radius };
        if lever <= MOST_LEVERAGE * nearest {
            return None;
        }
        let cells_a_unit = f64::safe_scale(&[8.0 * nearest / stretch]);
        let center = to_view.inverse().ok()? * focus.center;
        let origin =
            Point3::from(center.to_array().map(|x| (x * cells_a_unit).round() / cells_a_unit));
        // The squares of areas must fit an f32, from far below a cell's size to far above it.
        origin.is_finite().then_some((origin, cells_a_unit / 4096.0))
    }
}

impl Packed {
    fn fill(
        &mut self,
        exact: &[Point3<Model>],
        bounds: Option<Aabb3<Model>>,
        origin: Point3<Model>,
        scale: f64,
    ) {
        let pack = |point: Point3<Model>| ((point - origin) * scale).cast::<f32>().to_array();
        let length = exact.len().next_multiple_of(LANES);
        self.positions.clear();
        self.positions.reserve_exact(length);
        self.positions
            .extend(exact.iter().map(|&point| pack(point)).map(|[x, y, z]| [x, y, z, 0.0]));
        self.positions.resize(length, Record::default());
        self.unpack = unpacking(origin, scale);
        let ends = bounds
            .map(|bounds| [bounds.min(), bounds.max()].map(|end| pack(end).map(f64::from).into()));
        self.bounds = ends.and_then(|ends| Aabb::around(ends).ok());
    }
}

fn unpacking(origin: Point3<Model>, scale: f64) -> Affine3<Model> {
    Affine3::scale(1.0 / scale).then(Affine3::translation(origin.to_vector()))
}
