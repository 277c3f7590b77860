//! From a table to a point cloud.

use uvn_kernel::prelude::*;

use super::columns::Columns;
use super::table::Table;
use crate::error::ReadError;
use crate::files::Resources;
use crate::memory::ensure_room;
use crate::model::{Asset, Attribute, Number, Part, Property};
use crate::options::admit;

pub(crate) fn read(bytes: &[u8], resources: &mut Resources<'_>) -> Result<Asset, ReadError> {
    const MOST_COLUMNS: usize = 1000;
    let table = Table::read(bytes, &resources.limits)?;
    admit(table.width, MOST_COLUMNS, "columns")?;
    let (count, Table { stated, dropped, .. }) = (table.rows().len(), &table);
    if *dropped > 0 {
        resources.warn(format_args!("left out {dropped} of the points, which are not finite"));
    }
    if *stated > count + dropped {
        resources.warn(format_args!("the file may be cut off: it announces {stated} points"));
    }
    if count == 0 {
        return Ok(Asset::default());
    }
    ensure_room(count, 16 * table.width, "the points")?;

    let columns = Columns::of(&table);
    let positions = table.rows().map(|row| table.position(row)).collect();
    let mut mesh = Mesh::new(positions, Vec::new())?.with_points((0..count as u32).collect())?;
    if let Some(normal) = columns.normal {
        let normals = table.rows().map(|row| normal.map(|column| row[column]).into());
        mesh = mesh.with_normals_along(normals.collect())?;
    }
    if let Some(color) = columns.color {
        mesh = mesh.with_colors(colors(&table, color, columns.alpha), ColorEncoding::Srgb)?;
        if columns.is_guess {
            let [first, _, last] = color.map(|column| column + 1);
            resources.warn(format_args!(
                "columns {first} to {last} are taken as colours; a first line such as \
                 \"x y z r g b label\" would say otherwise"
            ));
        }
    }
    let others = (0..table.width).filter(|it| !table.axes.contains(it) && !columns.has(*it));
    let properties = others.map(|column| property(&table, column)).collect();
    Ok(vec![Part { properties, ..mesh.into() }].into())
}

fn colors(table: &Table, color: [usize; 3], alpha: Option<usize>) -> Vec<[f32; 4]> {
    let full = |columns: &[usize]| {
        let passes = |most| table.rows().any(|row| columns.iter().any(|&it| row[it] > most));
        [1.0, 255.0].into_iter().find(|&most| !passes(most)).unwrap_or(65535.0)
    };
    let level = |value: f64, full: f64| {
        if value.is_nan() { 0.0 } else { (value as f32 / full as f32).clamp(0.0, 1.0) }
    };
    let (white, opaque) = (full(&color), full(alpha.as_slice()));
    let of_row = |row: &[f64]| {
        let [r, g, b] = color.map(|column| level(row[column], white));
        [r, g, b, alpha.map_or(1.0, |column| level(row[column], opaque))]
    };
    table.rows().map(of_row).collect()
}

fn property(table: &Table, column: usize) -> Property {
    let name = table.names.get(column).filter(|name| !name.is_empty()).cloned();
    let name = name.unwrap_or_else(|| format!("column_{}", column + 1));
    let mut property = Property::new(Attribute::Custom(name), Number::F64, 1);
    table.rows().for_each(|row| property.push(row[column]));
    property
}
