//! Strokes and labels in SVG, placed by uvn's viewports and cameras.

use uvn_book::{PALETTE, Result, check_svg};
use uvn_kernel::prelude::*;

/// A colour, with the width and style of its lines. All show on a light page and on a dark one.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    color: [u8; 3],
    width: f64,
    opacity: f64,
    is_dashed: bool,
}

pub(crate) const INK: Pen = Pen::new([122, 131, 144]).wide(1.2);
pub(crate) const FAINT: Pen = INK.wide(1.0).faded(0.35);
pub(crate) const TINTS: [Pen; 5] = [BLUE, CLAY, JADE, GOLD, PLUM];
pub(crate) const BLUE: Pen = Pen::new(PALETTE[0]);
pub(crate) const CLAY: Pen = Pen::new(PALETTE[1]);
pub(crate) const JADE: Pen = Pen::new(PALETTE[2]);
pub(crate) const GOLD: Pen = Pen::new(PALETTE[3]);
pub(crate) const PLUM: Pen = Pen::new(PALETTE[4]);

impl Pen {
    const fn new(color: [u8; 3]) -> Self {
        Self { color, width: 2.0, opacity: 1.0, is_dashed: false }
    }

    pub(crate) const fn wide(self, width: f64) -> Self {
        Self { width, ..self }
    }

    pub(crate) const fn faded(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }

    pub(crate) const fn dashed(self) -> Self {
        Self { is_dashed: true, ..self.wide(1.2) }
    }

    fn paint(self, part: &str) -> String {
        let ([r, g, b], opacity) = (self.color, self.opacity);
        let opacity = (opacity < 1.0).then(|| format!(r#" {part}-opacity="{opacity:.2}""#));
        format!(r##"{part}="#{r:02x}{g:02x}{b:02x}"{}"##, opacity.unwrap_or_default())
    }

    fn stroke(self) -> String {
        let dashes = if self.is_dashed { r#" stroke-dasharray="4 4""# } else { "" };
        format!(r#"{} stroke-width="{}"{dashes}"#, self.paint("stroke"), self.width)
    }
}

/// Something with a place in a diagram: a point of the plane z = 0, or of space.
pub(crate) trait Place: Copy {
    fn in_world(self) -> Point3;
}

impl Place for [f64; 2] {
    fn in_world(self) -> Point3 {
        point3(self[0], self[1], 0.0)
    }
}

impl<S: Space> Place for Point2<S> {
    fn in_world(self) -> Point3 {
        self.to_array().in_world()
    }
}

impl Place for Point3 {
    fn in_world(self) -> Point3 {
        self
    }
}

/// A row of panels of equal width, which are drawn one after another.
pub(crate) struct Sketch {
    elements: String,
    height: f64,
    panels: f64,
    begun: f64,
    to_page: Projective<World, Screen>,
}

impl Sketch {
    const WIDTH: f64 = 740.0;
    const TITLE_HEIGHT: f64 = 26.0;

    pub(crate) fn new(panels: u8, height: f64) -> Self {
        let to_page = Affine3::identity().with_target().into();
        Self { elements: String::new(), height, panels: panels.into(), begun: 0.0, to_page }
    }

    /// Begins a panel that shows these intervals of the plane, as large as fits.
    pub(crate) fn panel(&mut self, title: &str, x: [f64; 2], y: [f64; 2]) -> Result {
        let middle = point3(x[0].lerp(x[1], 0.5), y[0].lerp(y[1], 0.5), 0.0);
        let viewport = self.next_viewport(title)?;
        let (tall, wide) = (y[1] - y[0], (x[1] - x[0]) / viewport.aspect());
        let top = if tall > wide { tall } else { wide } / 2.0;
        let lens = Lens::orthographic_2d([-top, top], [-top, top])?;
        let pose = Pose::look_at(middle, middle - vector3(0.0, 0.0, 1.0), Unit3::y())?;
        self.look(Camera::new(pose, lens), viewport)
    }

    /// Begins a panel that shows space through a camera.
    pub(crate) fn view(&mut self, title: &str, camera: Camera) -> Result {
        let viewport = self.next_viewport(title)?;
        self.look(camera, viewport)
    }

    fn next_viewport(&mut self, title: &str) -> Result<Viewport> {
        let width = Self::WIDTH / self.panels;
        let left = width * self.begun;
        self.begun += 1.0;
        if title.is_empty() {
            return Ok(Viewport::top_left(left + 4.0, 2.0, width - 8.0, self.height - 4.0)?);
        }
        let height = self.height - Self::TITLE_HEIGHT;
        self.text(Point2::new(left + width / 2.0, height + 13.0), title, "note", INK);
        Ok(Viewport::top_left(left + 4.0, 2.0, width - 8.0, height - 4.0)?)
    }

    fn look(&mut self, camera: Camera, viewport: Viewport) -> Result {
        let camera = Camera { lens: camera.lens.with_aspect(viewport.aspect())?, ..camera };
        let to_screen = viewport.transform(ZeroToOne).with_source();
        self.to_page = camera.view_projection(ZeroToOne).then(to_screen);
        Ok(())
    }

    fn on_page(&self, place: impl Place) -> Point2<Screen> {
        let [x, y, _, w] = (self.to_page * place.in_world()).to_array();
        Point2::new(x / w, y / w)
    }

    fn path(&mut self, points: impl IntoIterator<Item = Point2<Screen>>, end: &str, look: &str) {
        let points: Vec<_> = points.into_iter().map(|p| format!("{:.1},{:.1}", p.x, p.y)).collect();
        self.elements += &format!("<path d=\"M{}{end}\" {look}/>\n", points.join(" "));
    }

    fn trace(&mut self, places: impl IntoIterator<Item: Place>, end: &str, look: &str) {
        let points: Vec<_> = places.into_iter().map(|place| self.on_page(place)).collect();
        self.path(points, end, look);
    }

    pub(crate) fn line(&mut self, places: impl IntoIterator<Item: Place>, pen: Pen) {
        self.trace(places, "", &pen.stroke());
    }

    pub(crate) fn outline(&mut self, places: impl IntoIterator<Item: Place>, pen: Pen) {
        self.trace(places, "Z", &pen.stroke());
    }

    pub(crate) fn fill(&mut self, places: impl IntoIterator<Item: Place>, pen: Pen) {
        self.trace(places, "Z", &pen.paint("fill"));
    }

    /// An outline with a wash of its colour.
    pub(crate) fn shape(&mut self, places: impl IntoIterator<Item: Place>, pen: Pen) {
        self.trace(places, "Z", &format!("{} {}", pen.faded(0.2).paint("fill"), pen.stroke()));
    }

    pub(crate) fn arrow<P: Place>(&mut self, from: P, to: P, pen: Pen) {
        let (from, tip) = (self.on_page(from), self.on_page(to));
        let back = (from - tip) * ((5.0 + 2.0 * pen.width) / from.distance_to(tip));
        self.path([from, tip + back], "", &pen.stroke());
        let barbs = [0.4, -0.4].map(|side| tip + back + back.perp() * side);
        self.path([tip, barbs[0], barbs[1]], "Z", &pen.paint("fill"));
    }

    /// A disc whose size follows the pen's width.
    pub(crate) fn dot(&mut self, place: impl Place, pen: Pen) {
        self.trace([place], "Z", &pen.wide(4.0 * pen.width).stroke());
    }

    /// A symbol, so many pixels right of a place and above it.
    pub(crate) fn symbol(&mut self, place: impl Place, [right, up]: [i8; 2], text: &str, pen: Pen) {
        self.text(
            self.on_page(place) + Vector2::new(right.into(), (-up).into()),
            text,
            "symbol",
            pen,
        );
    }

    /// Words, placed as a symbol is.
    pub(crate) fn note(&mut self, place: impl Place, [right, up]: [i8; 2], text: &str, pen: Pen) {
        self.text(
            self.on_page(place) + Vector2::new(right.into(), (-up).into()),
            text,
            "note",
            pen,
        );
    }

    fn text(&mut self, at: Point2<Screen>, text: &str, class: &str, pen: Pen) {
        let (x, y, paint) = (at.x, at.y + 5.0, pen.paint("fill"));
        self.elements +=
            &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\" {paint}>{text}</text>\n");
    }

    pub(crate) fn check(self, name: &str) -> Result {
        let (Self { elements, height, .. }, width) = (self, Self::WIDTH);
        let document = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"
fill="none" stroke-linecap="round" stroke-linejoin="round" text-anchor="middle">
<style>.symbol {{ font: italic 18px serif }} .note {{ font: 13.5px sans-serif }}</style>
{elements}</svg>
"#
        );
        check_svg(name, &document)
    }
}

/// The corners of a rectangle, counter-clockwise.
pub(crate) fn rectangle([left, right]: [f64; 2], [bottom, top]: [f64; 2]) -> [Point2; 4] {
    [point2(left, bottom), point2(right, bottom), point2(right, top), point2(left, top)]
}

/// From one number to another in so many steps, both ends included.
pub(crate) fn steps(from: f64, to: f64, count: u8) -> impl Iterator<Item = f64> + Clone {
    (0..=count).map(move |step| from.lerp(to, f64::from(step) / f64::from(count)))
}

/// The unit vector so many degrees counter-clockwise from the x axis.
pub(crate) fn heading(angle: f64) -> Vector2 {
    Affine2::rotation(degrees(angle)) * vector2(1.0, 0.0)
}

/// Points of a circle, from one heading to another.
pub(crate) fn arc(center: Point2, radius: f64, [from, to]: [f64; 2]) -> Vec<Point2> {
    steps(from, to, 60).map(|angle| center + heading(angle) * radius).collect()
}
