//! The camera, and the ways in which a user moves it.

use anyhow::Result;
use uvn_raster::prelude::*;

pub(super) type Pixel = Point2<Screen>;

const HOME_FOV: f64 = 30.0;
/// In so many steps the near plane cuts through the whole model.
pub(super) const CUTS: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    Front,
    Right,
    Top,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Forward,
    Back,
    TurnLeft,
    TurnRight,
    Left,
    Right,
    Up,
    Down,
}

/// All of a camera but what follows from the window's shape and the model's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Navigator {
    pub(super) pose: Pose,
    /// Vertical, in degrees. An orthographic view covers this angle at its target.
    pub(super) fov: f64,
    pub(super) projection: Projection,
    /// How many of the `CUTS` the near plane has made.
    pub(super) cuts: u8,
    pub(super) up: Unit3,
    /// The model's size, which limits the dolly.
    extent: f64,
}

impl Navigator {
    /// The view that `uvn render` takes of these points.
    pub(super) fn home(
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
    pub(super) fn camera(&self, aspect: f64, model: Aabb3, everything: Aabb3) -> Result<Camera> {
        let depths = |bounds: Aabb3| {
            let seen = Aabb::around(bounds.corners().map(|corner| self.pose.to_view(corner)))?;
            anyhow::Ok((-seen.max().z, -seen.min().z))
        };
        let (lens, near) = match self.projection {
            Projection::Perspective => {
                (Lens::perspective(degrees(self.fov), aspect, 1.0, 2.0)?, None)
            }
            Projection::Orthographic => {
                let top = slope(self.fov) * self.pose.target_distance();
                let lens = Lens::orthographic_2d([-top * aspect, top * aspect], [-top, top])?;
                // Parallel lines of sight also show what is behind the eye.
                (lens, Some(depths(everything)?.0 - self.extent / 64.0))
            }
        };
        let camera = Camera::new(self.pose, lens);
        let whole = camera.fit_clip_planes(everything.corners(), near, None)?;
        let (front, back) = depths(model)?;
        let cut = front.lerp(back, f64::from(self.cuts) / f64::from(CUTS));
        if self.cuts == 0 || cut < whole.lens.near() {
            return Ok(whole);
        }
        Ok(camera.fit_clip_planes(everything.corners(), Some(cut), None)?)
    }

    /// Moves the camera to `factor` times its distance from `anchor`, which keeps its pixel.
    pub(super) fn dolly(&mut self, anchor: Point3, factor: f64) -> Result<()> {
        let before = self.pose.target_distance();
        let distance = (before * factor).clamp(self.extent * 1e-6, self.extent * 1e3);
        let step = self.pose.to_view(anchor).to_vector() * (1.0 - distance / before);
        self.pose = self.pose.slide(step)?.with_target_distance(distance)?;
        Ok(())
    }

    pub(super) fn zoom(&mut self, factor: f64) {
        self.fov = (self.fov / factor).clamp(1.0, 120.0);
    }

    /// Moves the camera by this much in the world, without turning it.
    pub(super) fn shift(&mut self, offset: Vector3) -> Result<()> {
        self.pose = self.pose.slide(self.pose.view() * offset)?;
        Ok(())
    }

    pub(super) fn walk(&mut self, step: Step) -> Result<()> {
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
    pub(super) fn roll(&mut self, from: Pixel, to: Pixel, viewport: Viewport) -> Result<()> {
        let [from, to] = [from, to].map(|pixel| pixel - viewport.center());
        if let Ok(angle) = from.angle_to(to) {
            self.pose = self.pose.roll(angle * from.cross(to).signum())?;
        }
        Ok(())
    }

    /// Looks at the target from one side of the model.
    pub(super) fn face(&mut self, side: Side) -> Result<()> {
        let front = *Normal3::spanned_by(*Unit3::x(), *self.up).unwrap_or(Normal3::z());
        match side {
            Side::Front => self.look_from(front, *self.up),
            Side::Right => self.look_from(self.up.cross(front), *self.up),
            Side::Top => self.look_from(*self.up, -front),
        }
    }

    /// Takes the roll out of the view. One along the up axis has none.
    pub(super) fn level(&mut self) {
        let _ = self.look_from(*self.pose.n(), *self.up);
    }

    fn look_from(&mut self, direction: Vector3, up: Vector3) -> Result<()> {
        let target = self.pose.target();
        self.pose = Pose::look_at(target + direction * self.pose.target_distance(), target, up)?;
        Ok(())
    }
}

/// The pose after a drag on a turntable, which stops at the poles.
pub(super) fn turntable(
    pose: Pose,
    up: Unit3,
    drag: Vector2<Screen>,
    viewport: Viewport,
) -> Result<Pose> {
    let turn = drag * (200.0 / viewport.size().y);
    let from_pole = pose.n().angle_to(up)?.degrees();
    let rise = turn.y.clamp(from_pole - 180.0, from_pole);
    Ok(pose.orbit(up, degrees(-turn.x), degrees(rise))?)
}

/// Half the picture's height at distance one.
fn slope(fov: f64) -> f64 {
    let (sin, cos) = degrees(fov / 2.0).sin_cos();
    sin / cos
}
