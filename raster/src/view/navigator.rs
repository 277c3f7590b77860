//! The camera, and the ways in which a user moves it.

use uvn_kernel::prelude::*;

use super::direction::Side;
use crate::error::Result;

type Pixel = Point2<Screen>;

const HOME_FOV: f64 = 30.0;

/// One step of a walk, as a key would ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Step {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    Left,
    Right,
    Up,
    Down,
}

/// A camera that a mouse and keys move: all of it but what follows from the window's shape and the
/// model's place. A move fails, and changes nothing, if its amount is not finite.
///
/// ```
/// use uvn_raster::Navigator;
/// use uvn_raster::prelude::*;
///
/// let bounds = Aabb::around([point3(-1.0, -1.0, -1.0), point3(1.0, 1.0, 1.0)])?;
/// let viewport = Viewport::new(800.0, 600.0)?;
/// let mut navigator = Navigator::home(&bounds.corners(), Unit3::y(), Projection::Perspective, 4.0 / 3.0)?;
/// let before = navigator.pose;
///
/// navigator.turntable(Point2::new(400.0, 300.0), Point2::new(460.0, 300.0), viewport)?;
/// let camera = navigator.camera(viewport.aspect(), bounds, bounds)?;
/// assert!(camera.pose.eye().x < before.eye().x);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Navigator {
    /// Where the camera stands.
    pub pose: Pose,
    /// Vertical, in degrees. An orthographic view covers this angle at its target.
    pub fov: f64,
    /// Perspective or orthographic.
    pub projection: Projection,
    /// How many of the [`CUTS`](Self::CUTS) the near plane has made.
    pub cuts: u8,
    /// The model's way up.
    pub up: Unit3,
    /// The model's size, which limits the dolly.
    extent: f64,
}

impl Navigator {
    /// In so many steps the near plane cuts through the whole model.
    pub const CUTS: u8 = 24;

    /// The view that `uvn render` takes of these points.
    pub fn home(
        outline: &[Point3],
        up: Unit3,
        projection: Projection,
        aspect: f64,
    ) -> Result<Self> {
        let framing = Framing { up: Some(*up), projection, ..Framing::default() };
        let Camera { mut pose, lens } = framing.fit(outline.iter().copied(), aspect)?;
        if projection == Projection::Orthographic {
            let distance = lens.window().max().y / slope(HOME_FOV);
            pose = pose.dolly(distance / pose.target_distance())?;
        }
        Ok(Self { pose, fov: HOME_FOV, projection, cuts: 0, up, extent: pose.target_distance() })
    }

    /// The camera whose clip planes hold `everything`, but for the cuts made into `model`.
    pub fn camera(&self, aspect: f64, model: Aabb3, everything: Aabb3) -> Result<Camera> {
        let depths = |bounds: Aabb3| {
            let seen = Aabb::around(bounds.corners().map(|corner| self.pose.to_view(corner)))?;
            Ok::<_, Error>((-seen.max().z, -seen.min().z))
        };
        // Parallel lines of sight also show what is behind the eye.
        let near = (self.projection == Projection::Orthographic)
            .then_some(depths(everything)?.0 - self.extent / 64.0);
        let camera = self.unclipped(aspect)?;
        // The target stands for what is being looked at, however large the box is.
        let corners = everything.corners().into_iter().chain([self.pose.target()]);
        let whole = camera.fit_clip_planes(corners, near, None)?;
        let (front, back) = depths(model)?;
        let cut = front.lerp(back, f64::from(self.cuts) / f64::from(Self::CUTS));
        if self.cuts == 0 || cut < whole.lens.near() {
            return Ok(whole);
        }
        camera.fit_clip_planes(everything.corners(), Some(cut), None)
    }

    /// Turns the model as a ball under the pointer would turn.
    pub fn trackball(&mut self, from: Pixel, to: Pixel, viewport: Viewport) -> Result<()> {
        self.pose = self.unclipped(viewport.aspect())?.trackball(from, to, viewport)?.pose;
        Ok(())
    }

    /// Turns the model about its up axis, and tilts it as far as the poles.
    pub fn turntable(&mut self, from: Pixel, to: Pixel, viewport: Viewport) -> Result<()> {
        let turn = (to - from) * (200.0 / viewport.size().y);
        let from_pole = self.pose.n().angle_to(self.up)?.degrees();
        let rise = turn.y.clamp(from_pole - 180.0, from_pole);
        self.pose = self.pose.orbit(self.up, degrees(-turn.x), degrees(rise))?;
        Ok(())
    }

    /// Slides the camera so that what lies at this distance stays under the pointer.
    pub fn pan(&mut self, from: Pixel, to: Pixel, distance: f64, viewport: Viewport) -> Result<()> {
        let camera = self.unclipped(viewport.aspect())?;
        let at = |pixel| camera.unproject(pixel, distance, viewport);
        self.shift(at(from)? - at(to)?)
    }

    /// Moves the camera to `factor` times its distance from `anchor`, which keeps its pixel.
    pub fn dolly(&mut self, anchor: Point3, factor: f64) -> Result<()> {
        let before = self.pose.target_distance();
        let distance = (before * factor).clamp(self.extent * 1e-6, self.extent * 1e3);
        let step = self.pose.to_view(anchor).to_vector() * (1.0 - distance / before);
        self.pose = self.pose.slide(step)?.with_target_distance(distance)?;
        Ok(())
    }

    /// Magnifies by narrowing the field of view, which stays from 1° to 120°.
    pub fn zoom(&mut self, factor: f64) {
        if !factor.is_nan() {
            self.fov = (self.fov / factor).clamp(1.0, 120.0);
        }
    }

    /// Moves the camera by this much in the world, without turning it.
    pub fn shift(&mut self, offset: Vector3) -> Result<()> {
        self.pose = self.pose.slide(self.pose.view() * offset)?;
        Ok(())
    }

    /// Takes one step, whose length follows the distance to the target.
    pub fn walk(&mut self, step: Step) -> Result<()> {
        let stride = self.pose.target_distance() / 24.0;
        let slide = |x, y, z| self.pose.slide(Vector3::new(x, y, z) * stride);
        let up = (self.pose.view() * *self.up).normalize()?;
        let turn = |share| self.pose.turn(Rotation::new(up, degrees(self.fov * share))?);
        self.pose = match (step, self.projection) {
            (Step::Forward, Projection::Perspective) => slide(0.0, 0.0, -1.0)?,
            (Step::Back, Projection::Perspective) => slide(0.0, 0.0, 1.0)?,
            // In parallel projection a step along the view would change nothing.
            (Step::Forward, Projection::Orthographic) => {
                return self.dolly(self.pose.target(), 0.95);
            }
            (Step::Back, Projection::Orthographic) => {
                return self.dolly(self.pose.target(), 1.0 / 0.95);
            }
            (Step::TurnLeft, _) => turn(0.06)?,
            (Step::TurnRight, _) => turn(-0.06)?,
            (Step::Left, _) => slide(-0.4, 0.0, 0.0)?,
            (Step::Right, _) => slide(0.4, 0.0, 0.0)?,
            (Step::Up, _) => slide(0.0, 0.4, 0.0)?,
            (Step::Down, _) => slide(0.0, -0.4, 0.0)?,
        };
        Ok(())
    }

    /// Turns the picture about its middle as the pointer does.
    pub fn roll(&mut self, from: Pixel, to: Pixel, viewport: Viewport) -> Result<()> {
        let [from, to] = [from, to].map(|pixel| pixel - viewport.center());
        if let Ok(angle) = from.angle_to(to) {
            self.pose = self.pose.roll(angle * from.cross(to).signum())?;
        }
        Ok(())
    }

    /// Looks at the target from one side of the model.
    pub fn face(&mut self, side: Side) -> Result<()> {
        let upward = match side {
            Side::Top => Side::Back,
            Side::Bottom => Side::Front,
            _ => Side::Top,
        };
        self.look_from(side.direction(self.up), upward.direction(self.up))
    }

    /// Takes the roll out of the view. One along the up axis has none.
    pub fn level(&mut self) {
        let _ = self.look_from(*self.pose.n(), *self.up);
    }

    /// The camera, with any clip planes.
    fn unclipped(&self, aspect: f64) -> Result<Camera> {
        let top = slope(self.fov) * self.pose.target_distance();
        let lens = match self.projection {
            Projection::Perspective => Lens::perspective(degrees(self.fov), aspect, 1.0, 2.0),
            Projection::Orthographic => {
                Lens::orthographic_2d([-top * aspect, top * aspect], [-top, top])
            }
        };
        Ok(Camera::new(self.pose, lens?))
    }

    fn look_from(&mut self, direction: Vector3, up: Vector3) -> Result<()> {
        let target = self.pose.target();
        self.pose = Pose::look_at(target + direction * self.pose.target_distance(), target, up)?;
        Ok(())
    }
}

/// Half the picture's height at distance one.
fn slope(fov: f64) -> f64 {
    let (sin, cos) = degrees(fov / 2.0).sin_cos();
    sin / cos
}
