//! Fitting a camera to what it should show.

use alloc::vec::Vec;

use super::lens::{Lens, Projection};
use super::pose::Pose;
use super::projecting::Camera;
use crate::algebra::scalar::{abs, ensure_positive, max, min};
use crate::algebra::{
    Angle, Normal3, Point, Point3, Space, Unit, Unit3, Vector2, Vector3, View, degrees, vector3,
};
use crate::error::{Error, Result, ensure};
use crate::primitives::{Aabb, Aabb3};
use crate::transform::Affine3;

/// What is known about a camera. [`fit`](Self::fit) chooses the rest.
///
/// ```
/// use uvn_kernel::prelude::*;
///
/// let corners = Aabb::around([point3(0.0, 0.0, 0.0), point3(4.0, 1.0, 2.0)])?.corners();
/// let camera = Framing::default().fit(corners, 16.0 / 9.0)?;
/// let frustum = camera.frustum()?;
/// assert!(corners.iter().all(|&corner| frustum.contains(corner)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Framing {
    /// Where the camera stands. By default it takes a three-quarter view, from as near as shows all.
    pub eye: Option<Point3>,
    /// Without an eye, the direction from the target to the camera, in place of that three-quarter
    /// view's. Its length does not count.
    pub from: Option<Vector3>,
    /// What it looks at. By default, the middle of the points.
    pub target: Option<Point3>,
    /// What is up in the picture. By default y, or ∓z for a view straight down or up y.
    pub up: Option<Vector3>,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// The vertical field of view. By default 30°; with an eye, whatever shows all, and 60° where
    /// that would take more than 120°. An orthographic lens with an eye covers this angle at its
    /// target, and without one it always fits the points.
    pub fov: Option<Angle>,
    /// The near distance. By default, in front of all the points.
    pub near: Option<f64>,
    /// The far distance. By default, beyond all the points.
    pub far: Option<f64>,
    /// The share of the picture's width and height that stays free at each side, from 0 to below
    /// a half. By default 0.05. It has no effect where both the eye and the field of view are given.
    pub margin: Option<f64>,
}

impl Framing {
    /// A camera that shows `points` in a picture of this width over height.
    ///
    /// Give a mesh's vertices for a tight fit, or the corners of a box. Fails if there are no
    /// points, one is not finite, or what was given makes a degenerate camera.
    pub fn fit<P>(self, points: P, aspect: f64) -> Result<Camera>
    where
        P: IntoIterator<Item = Point3, IntoIter: Clone>,
    {
        ensure_positive(aspect, "aspect ratio")?;
        let points = points.into_iter();
        let bounds = Aabb3::around(points.clone())?;
        let target = self.target.unwrap_or(bounds.center());
        let fill = self.fill()?;
        let lens = |fov| Lens::perspective(self.fov.unwrap_or(degrees(fov)), aspect, 1.0, 2.0);
        let pose = match self.eye {
            Some(eye) => Pose::look_at(eye, target, self.up.unwrap_or(default_up(eye - target)))?,
            None => self.place(points.clone(), target, extent(bounds), lens(30.0)?)?,
        };

        let seen = points.clone().map(|point| pose.to_view(point));
        // A single point, or a needle seen end on, would get a window the size of the rounding.
        let least = extent(bounds) / 1024.0;
        let lens = match (self.projection, self.eye, self.fov) {
            (Projection::Perspective, Some(_), None) => {
                match reach(seen, aspect, |p| -p.z) / fill {
                    top if top * top < 3.0 => centered(
                        Projection::Perspective,
                        max(top, min(least / pose.target_distance(), 1.0)),
                        aspect,
                    )?,
                    _ => lens(60.0)?,
                }
            }
            (Projection::Perspective, ..) => lens(30.0)?,
            (Projection::Orthographic, Some(_), Some(_)) => {
                let top = lens(30.0)?.window().max().y * pose.target_distance();
                centered(Projection::Orthographic, top, aspect)?
            }
            (Projection::Orthographic, ..) => centered(
                Projection::Orthographic,
                max(reach(seen, aspect, |_| 1.0) / fill, least),
                aspect,
            )?,
        };
        Camera::new(pose, lens).fit_clip_planes(points, self.near, self.far)
    }

    /// Cameras that circle the target in `count` even steps, and each show `points`. The first is as
    /// [`fit`](Self::fit) would place it, but for the room that the others need.
    pub fn fit_turntable<P>(self, points: P, aspect: f64, count: usize) -> Result<Vec<Camera>>
    where
        P: IntoIterator<Item = Point3, IntoIter: Clone>,
    {
        const RINGS: usize = 64;
        let points = points.into_iter();
        let bounds = Aabb3::around(points.clone())?;
        let target = self.target.unwrap_or(bounds.center());
        let up = Unit(self.up.unwrap_or(*Unit3::y()).unit_length("up vector")?);

        // What the points sweep out lies within a stack of discs.
        let heights = Aabb3::<View>::around(
            points.clone().map(|point| Point3::from([up.dot(point - target); 3])),
        )?;
        let (low, rise) = (heights.min().x, heights.size().x / RINGS as f64);
        let mut radii = [0.0; RINGS + 1];
        for offset in points.map(|point| point - target) {
            let ring = (((up.dot(offset) - low) / rise) as usize).min(RINGS - 1);
            let radius = up.cross(offset).length();
            radii[ring..ring + 2].iter_mut().for_each(|widest| *widest = max(*widest, radius));
        }
        let outward = Normal3::spanned_by(*Unit3::x(), *up).unwrap_or(Normal3::z());
        let swept = (0..=RINGS).flat_map(|ring| {
            let turn = move |step| Affine3::rotation(up, degrees(f64::from(step) * 3.0));
            (0..120).map(move |step| {
                target + up * (low + rise * ring as f64) + turn(step) * (outward * radii[ring])
            })
        });
        let Camera { pose, lens } =
            Self { target: Some(target), ..self }.fit(swept.collect::<Vec<_>>(), aspect)?;
        let turned =
            |step| pose.orbit(up, degrees(360.0 * step as f64 / count as f64), degrees(0.0));
        (0..count).map(|step| Ok(Camera::new(turned(step)?, lens))).collect()
    }

    /// The share of the picture's width or height that the points span.
    fn fill(self) -> Result<f64> {
        let margin = self.margin.unwrap_or(0.05);
        ensure((0.0..0.5).contains(&margin), Error::EmptyRange("room within the margins"))?;
        Ok(1.0 - 2.0 * margin)
    }

    /// The nearest view in which `lens` shows every point.
    fn place(
        self,
        points: impl Iterator<Item = Point3> + Clone,
        target: Point3,
        extent: f64,
        lens: Lens,
    ) -> Result<Pose> {
        let up = self.up.unwrap_or(*Unit3::y()).unit_length("up vector")?;
        // Models with y up face +z, and those with z up face −y.
        let front = Normal3::spanned_by(*Unit3::x(), up).unwrap_or(Normal3::z());
        let backwards = match self.from {
            Some(from) => from.unit_length("direction of the view")?,
            None => front * 0.77 + up.cross(front) * 0.54 + up * 0.34,
        };
        let at_target = match Pose::facing(target, backwards, up, 1.0) {
            // From above, the model's back is at the top of the picture; from below, its front.
            Err(Error::UpAlongView) => {
                Pose::facing(target, backwards, front * -backwards.dot(up), 1.0)?
            }
            pose => pose?,
        };
        let seen = points.map(|point| at_target.to_view(point));

        // A side plane with slope s that touches the points crosses z = 0 at the most of x + s·z.
        let slopes = lens.window().max().to_vector() * self.fill()?;
        let lean = if self.projection == Projection::Perspective { slopes } else { slopes * 0.0 };
        let touching = |lean: Vector2<View>| -> Result<_> {
            let crossings = |p: Point3<View>| {
                let [x, y] = [lean.x * p.z, lean.y * p.z];
                Point::<5, View, f64>::from([x - p.x, y - p.y, x + p.x, y + p.y, p.z])
            };
            let [left, bottom, right, top, z] =
                Aabb::around(seen.clone().map(crossings))?.max().into();
            Ok((Point3::<View>::new(left, bottom, z), Point3::new(right, top, z)))
        };
        let (low, high) = touching(lean)?;
        let mut shift = if self.target.is_some() { Vector3::zero() } else { (high - low) / 2.0 };
        let needed = |i| max(high[i] - shift[i], low[i] + shift[i]) / slopes[i];
        let distance = max(max(needed(0), needed(1)), max(high.z, 0.0) + extent / 8.0);
        if self.target.is_none() && self.projection == Projection::Perspective {
            // Along the side with room to spare, planes that lean less touch the points and centre them.
            let (low, high) =
                touching(Vector2::new(low.x + high.x, low.y + high.y) / (2.0 * distance))?;
            shift = (high - low) / 2.0;
        }
        at_target.slide(Vector3::new(shift.x, shift.y, distance))?.with_target_distance(distance)
    }
}

impl Camera {
    /// The same view with clip planes that enclose `points`, apart from a plane that is given.
    ///
    /// With perspective, where points reach the eye, `near` is a millionth of `far`, or less if a point
    /// in front of the eye comes within a thousand times that.
    /// Fails if there are no points, one is not finite, or what was given makes a degenerate lens.
    pub fn fit_clip_planes(
        self,
        points: impl IntoIterator<Item = Point3>,
        near: Option<f64>,
        far: Option<f64>,
    ) -> Result<Self> {
        let mut nearest_in_front = f64::INFINITY;
        let seen = points.into_iter().map(|point| self.pose.to_view(point));
        let seen = Aabb3::around(seen.inspect(|point| {
            if point.z < 0.0 {
                nearest_in_front = min(nearest_in_front, -point.z);
            }
        }))?;
        let (nearest, farthest) = (-seen.max().z, -seen.min().z);
        let margin = max(extent(seen), abs(farthest)) / 64.0;
        let far = far.unwrap_or(max(farthest, near.map_or(0.0, |near| near + abs(near))) + margin);
        let near = near.unwrap_or(match (self.lens.is_perspective(), min(nearest, far)) {
            (true, nearest) => {
                let depth = min(far, farthest.abs() + margin);
                // A stray point far off must not push the plane into what is near.
                let least =
                    max(min(depth * 1e-6, nearest_in_front * 1e-3), min(depth, 1.0) * 1e-30);
                max(nearest / 2.0, least)
            }
            (false, nearest) => max(nearest - margin, min(0.0, far - margin)),
        });
        Ok(Self { lens: self.lens.with_clip_planes(near, far)?, ..self })
    }
}

/// The box's diagonal, or one for a single point.
fn extent<S: Space>(bounds: Aabb3<S>) -> f64 {
    Some(bounds.size().length()).filter(|&diagonal| diagonal > 0.0).unwrap_or(1.0)
}

fn default_up(backwards: Vector3) -> Vector3 {
    match backwards.to_array() {
        [0.0, y, 0.0] => vector3(0.0, 0.0, -y.signum()),
        _ => *Unit3::y(),
    }
}

/// Half the height of the smallest centred window that shows the points; infinite if none does.
fn reach(
    seen: impl Iterator<Item = Point3<View>>,
    aspect: f64,
    spread: impl Fn(Point3<View>) -> f64,
) -> f64 {
    let needed = |p: Point3<View>| match spread(p) {
        spread if spread > 0.0 => max(abs(p.x) / aspect, abs(p.y)) / spread,
        _ => f64::INFINITY,
    };
    seen.map(needed).fold(0.0, max)
}

fn centered(projection: Projection, top: f64, aspect: f64) -> Result<Lens> {
    Lens::new(projection, [-top * aspect, top * aspect], [-top, top], 1.0, 2.0)
}
