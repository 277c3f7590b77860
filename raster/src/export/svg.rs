//! SVG.

use std::fmt::Write as _;
use std::path::Path;

use uvn_asset::Color;
use uvn_asset::internal::save;
use uvn_kernel::prelude::Camera;

use crate::error::Result;
use crate::renderer::{Mark, Renderer};
use crate::scene::Scene;

/// A vector picture. It holds numbers only, never a name from the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Svg {
    text: String,
    warnings: Vec<String>,
}

impl Svg {
    /// The document.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// What the scene has and a figure cannot.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Saves the document. On failure, an earlier file of that name stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), |file| file.write_all(self.text.as_bytes()))
    }
}

impl Renderer {
    /// Draws `scene` as a figure of this width and height.
    ///
    /// Each primitive gets the one colour at its middle, and they are painted in the order of a BSP
    /// tree, which cuts those that cross. So the nearest always shows: depth tests do not apply,
    /// and a scissor only drops what lies outside it.
    /// Fails as [`render`](Self::render) does, or with over 20,000 primitives in view.
    pub fn render_svg(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        [width, height]: [u32; 2],
    ) -> Result<Svg> {
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" {}/>\n",
            paint("fill", scene.background),
        );
        svg.extend(self.marks(scene, camera, [width, height])?.iter().map(element));
        let has_textures =
            scene.objects.iter().any(|object| object.drawn_images().next().is_some());
        let warning =
            "the format has no room for textures, so each triangle has the mean colour of its own";
        Ok(Svg {
            text: svg + "</svg>\n",
            warnings: has_textures.then(|| warning.into()).into_iter().collect(),
        })
    }
}

fn element(Mark { points, color, stroke }: &Mark) -> String {
    let mut path = String::from("M");
    for [x, y] in points {
        let _ = write!(path, " {x:.2},{y:.2}");
    }
    let look = match stroke {
        Some(width) => format!(
            "fill=\"none\" {} stroke-width=\"{width}\" stroke-linecap=\"round\"",
            paint("stroke", *color)
        ),
        None if color.a < 1.0 => paint("fill", *color),
        // Without a thin outline, the background would glint between neighbours.
        None => {
            format!("{} {} stroke-width=\"0.6\"", paint("fill", *color), paint("stroke", *color))
        }
    };
    format!("<path d=\"{path}Z\" {look}/>\n")
}

fn paint(part: &str, color: Color) -> String {
    let [r, g, b, a] = color.to_srgba();
    let opacity = if a < u8::MAX {
        format!(" {part}-opacity=\"{:.3}\"", f32::from(a) / 255.0)
    } else {
        String::new()
    };
    format!("{part}=\"#{r:02x}{g:02x}{b:02x}\"{opacity}")
}
