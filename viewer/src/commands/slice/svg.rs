//! Layers as a drawing.

use std::io::{self, Write};

use uvn_raster::prelude::*;

use super::layers::Stack;

const PIXELS: f64 = 800.0;

/// Draws the layers in rows, from the top left, each as seen from the front of its plane.
pub(super) fn write(stack: &Stack, in_millimetres: bool, out: &mut dyn Write) -> io::Result<()> {
    let Some(bounds) = Aabb2::around(stack.points()).ok().filter(|it| it.min() != it.max()) else {
        return writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>"#);
    };
    let size = bounds.size();
    let margin = size.length() / 40.0;
    let cell = size + vector2(2.0 * margin, 2.0 * margin);
    let count = stack.layers.len();
    let columns = (((count as f64) * cell.y / cell.x).sqrt().ceil() as usize).clamp(1, count);
    let (width, height) = (cell.x * columns as f64, cell.y * count.div_ceil(columns) as f64);
    let (scale, unit) = if in_millimetres { (1.0, "mm") } else { (PIXELS / width, "") };

    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#)?;
    write!(out, r#" width="{}{unit}" height="{}{unit}""#, width * scale, height * scale)?;
    let fill = if stack.is_open { "none" } else { "#c9d6e8" };
    write!(out, r#" fill="{fill}" fill-rule="evenodd" stroke="black" stroke-linejoin="round""#)?;
    writeln!(out, r#" stroke-width="{}">"#, margin / 12.0)?;
    for (index, layer) in stack.layers.iter().enumerate() {
        let left = cell.x * (index % columns) as f64 + margin;
        let top = cell.y * (index / columns) as f64 + margin;
        // Viewers draw in 32 bits, so survey coordinates must not reach them.
        let place = |it: &Point2| [it.x - bounds.min().x + left, bounds.max().y - it.y + top];
        let rings = layer.polygons.polygons().iter().flat_map(|polygon| polygon.rings());
        let lines = layer.lines.iter().map(|line| (&line[..], ""));

        write!(out, r#"<path id="layer-{index}" data-height="{}" d=""#, layer.height)?;
        for (points, end) in rings.map(|ring| (ring, "Z")).chain(lines) {
            for (at, [x, y]) in points.iter().map(place).enumerate() {
                write!(out, "{}{x} {y}", if at == 0 { 'M' } else { 'L' })?;
            }
            write!(out, "{end}")?;
        }
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}
