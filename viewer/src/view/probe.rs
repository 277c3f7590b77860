//! Finding what shows at some pixels, by drawing only those. So a pick agrees with the picture
//! on culling, cut-outs, lines and points, and a huge model needs no tree.

use anyhow::Result;
use uvn_raster::prelude::*;

pub(super) type Pixel = Point2<Screen>;

/// A scene as the window shows it.
pub(super) struct Probe<'a> {
    pub(super) renderer: &'a mut Renderer,
    pub(super) scene: Scene,
    pub(super) camera: Camera,
    pub(super) viewport: Viewport,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub(super) object: usize,
    /// Its index in file order; none on a line or a point.
    pub(super) triangle: Option<u32>,
    pub(super) point: Point3,
    /// Along the view axis.
    pub(super) distance: f64,
}

impl Probe<'_> {
    /// What shows nearest to `pixel`, and at most `slack` pixels to each side of it.
    pub(super) fn near(mut self, pixel: Pixel, slack: u32) -> Result<Option<Hit>> {
        let side = 2 * slack + 1;
        let corner = Point2::from(pixel.to_array().map(|at| at.floor() - f64::from(slack)));
        let mut frame = Frame::new(side, side)?.with_objects().with_ids().with_depth();
        self.draw(corner, &mut frame)?;

        let found = |(x, y)| {
            let object = frame.objects()?.get(x, y)?.checked_sub(1)? as usize;
            let triangle = frame.ids()?.get(x, y)?.checked_sub(1);
            let distance = f64::from(frame.depth()?.get(x, y)?);
            let center = corner + Vector2::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            let point = self.camera.unproject(center, distance, self.viewport).ok()?;
            Some((
                x.abs_diff(slack).pow(2) + y.abs_diff(slack).pow(2),
                Hit { object, triangle, point, distance },
            ))
        };
        let hits = (0..side * side).map(|index| (index % side, index / side)).filter_map(found);
        Ok(hits.min_by_key(|(remoteness, _)| *remoteness).map(|(_, hit)| hit))
    }

    /// The objects that show in the rectangle between two pixels.
    pub(super) fn within(mut self, corners: [Pixel; 2]) -> Result<Vec<usize>> {
        let size = self.viewport.size();
        let inside =
            |pixel: Pixel| Point2::from([0, 1].map(|i| pixel[i].clamp(0.0, size[i] - 1.0).floor()));
        let rect = Aabb::around(corners.map(inside))?;
        let mut frame =
            Frame::new(rect.size().x as u32 + 1, rect.size().y as u32 + 1)?.with_objects();
        self.draw(rect.min(), &mut frame)?;
        Ok(frame.pick(frame.rect())?)
    }

    /// Fills `frame` with the part of the picture that starts at `corner`.
    fn draw(&mut self, corner: Pixel, frame: &mut Frame) -> Result<()> {
        let Camera { pose, lens } = self.camera;
        let to_window = self.viewport.map_from(lens.window())?.inverse()?;
        let size = Vector2::new(frame.width().into(), frame.height().into());
        let [top_left, bottom_right] = [corner, corner + size].map(|pixel| to_window * pixel);
        let (x, y) = ([top_left.x, bottom_right.x], [bottom_right.y, top_left.y]);
        let (near, far) = (lens.near(), lens.far().unwrap_or(f64::INFINITY));
        let lens = if lens.is_perspective() {
            Lens::frustum(x, y, 1.0, 2.0)?.with_clip_planes(near, far)?
        } else {
            Lens::orthographic(x, y, near, far)?
        };
        // A wireframe is picked by its faces too.
        self.scene.objects.iter_mut().for_each(|object| object.style.fill = Fill::Solid);
        self.scene.lights.clear();
        self.scene.ambient_occlusion = false;
        self.scene.ground_shadow = false;
        Ok(self.renderer.render(&self.scene, &Camera::new(pose, lens), frame)?)
    }
}
