//! The look that the rendered figures share. Their background is transparent, to suit any theme.

use uvn_raster::Rgba;
use uvn_raster::prelude::*;

use crate::{Result, check_png};

/// Blue, clay, jade, gold and plum in sRGB, which all show on white and on black.
pub const PALETTE: [[u8; 3]; 5] =
    [[70, 136, 214], [216, 104, 62], [52, 160, 124], [206, 152, 36], [168, 104, 186]];

/// Twice the width of the text, for dense screens.
const PAGE_WIDTH: u32 = 1500;

/// A mesh in a glossy colour of the palette.
pub fn glazed(mesh: &Mesh, tint: usize) -> Object {
    let [r, g, b] = PALETTE[tint % PALETTE.len()];
    let matte = Material::from(Color::srgb(r, g, b));
    Object::new(mesh).with_material(Material { specular: Color::gray(0.3), shininess: 64, ..matte })
}

/// What a camera sees of a scene, at this height and the width that suits its lens.
pub fn picture(scene: &Scene, camera: &Camera, height: u32) -> Result<Image> {
    let width = (f64::from(height) * camera.lens.aspect()).round() as u32;
    let mut frame = Frame::new(width, height)?.with_samples(Samples::Four);
    let scene = Scene { background: Color::TRANSPARENT, ..scene.clone() };
    Renderer::new().render(&scene, camera, &mut frame)?;
    Ok(frame.into_color())
}

/// Checks the figure that shows each scene from a fitted camera, in one row of this height.
pub fn gallery<const N: usize>(name: &str, height: u32, scenes: [impl Into<Scene>; N]) -> Result {
    let aspect = f64::from(PAGE_WIDTH / N as u32) / f64::from(height);
    let fitted =
        |scene: Scene| picture(&scene, &scene.fit_camera(Framing::default(), aspect)?, height);
    sheet(name, scenes.map(Into::into).map(fitted).into_iter().collect::<Result<Vec<_>>>()?)
}

/// Checks the figure that has these pictures, all of one size, side by side.
/// Small ones are enlarged, with their pixels as squares.
pub fn sheet(name: &str, pictures: impl AsRef<[Image]>) -> Result {
    const GAP: u32 = 16;
    let (pictures, first) = (pictures.as_ref(), &pictures.as_ref()[0]);
    let count = pictures.len() as u32;
    let zoom = (PAGE_WIDTH / (count * first.width())).max(1);
    let step = first.width() * zoom + GAP;
    let pixel =
        |x, y| pictures[(x / step) as usize].get(x % step / zoom, y / zoom).unwrap_or_default();
    check_png(name, &trimmed(&Image::from_fn(count * step - GAP, first.height() * zoom, pixel)?)?)
}

/// The image without the empty rows at its top and bottom.
fn trimmed(image: &Image) -> Result<Image> {
    let is_empty = |row: &&[Rgba]| row.iter().all(|pixel| pixel[3] == 0);
    let mut rows: Vec<_> = image.rows(image.rect()).skip_while(is_empty).collect();
    while rows.pop_if(|row| is_empty(row)).is_some() {}
    Ok(Image::new(image.width(), rows.len() as u32, rows.concat())?)
}

/// Ids as colours of the palette. Zero is transparent.
pub fn colored(ids: &Image<u32>) -> Image {
    ids.map(|id| match id.checked_sub(1) {
        Some(index) => {
            let [r, g, b] = PALETTE[index as usize % PALETTE.len()];
            [r, g, b, u8::MAX]
        }
        None => [0; 4],
    })
}

/// Distances as greys, light for the nearest. Zero is transparent.
pub fn shaded_by_depth(distances: &Image<f32>) -> Image {
    let drawn = || distances.pixels().iter().copied().filter(|&distance| distance > 0.0);
    let [near, far] = [drawn().min_by(f32::total_cmp), drawn().max_by(f32::total_cmp)]
        .map(Option::unwrap_or_default);
    distances.map(|distance| {
        let level = 225.0.lerp(60.0, (distance - near) / (far - near)) as u8;
        if distance > 0.0 { [level, level, level, u8::MAX] } else { [0; 4] }
    })
}
