//! Writing STL.

use std::io::{self, BufWriter, Write};

use super::HEADER_BYTES;
use crate::formats::encoding::{Encoding, fits_f32, write_statement};
use uvn_kernel::Error;
use uvn_kernel::algebra::Point3;
use uvn_kernel::mesh::{Mesh, face_normal};

/// Writes the triangles with their face normals, which is all that STL holds.
///
/// Binary STL has only `f32`, so [`Encoding::Exact`] writes text unless every coordinate fits that.
/// [`Encoding::Binary`] fails if a coordinate is too large for it.
pub(crate) fn write(mesh: &Mesh, encoding: Encoding, out: impl Write) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    let all_are = |so: fn(f64) -> bool| {
        mesh.corners()
            .all(|corners| corners.iter().all(|corner| corner.to_array().into_iter().all(so)))
    };
    match encoding {
        Encoding::Exact if all_are(fits_f32) => write_binary(mesh, out),
        Encoding::Exact | Encoding::Text => write_text(mesh, out),
        Encoding::Binary if all_are(|x| (x as f32).is_finite()) => write_binary(mesh, out),
        Encoding::Binary => Err(io::Error::other(Error::Overflow("largest coordinate"))),
    }?;
    out.flush()
}

/// Zero for a triangle with no area.
fn normal(corners: &[Point3; 3]) -> [f32; 3] {
    face_normal(corners).map_or([0.0; 3], |normal| normal.cast().to_array())
}

fn write_binary(mesh: &Mesh, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{:1$}", "Binary STL", HEADER_BYTES - 4)?;
    out.write_all(&(mesh.triangles().len() as u32).to_le_bytes())?;
    for corners in mesh.corners() {
        let [a, b, c] = corners.map(|corner| corner.cast::<f32>().to_array());
        let numbers = [normal(&corners), a, b, c].map(|triple| triple.map(f32::to_le_bytes));
        out.write_all(numbers.as_flattened().as_flattened())?;
        out.write_all(&[0; 2])?;
    }
    Ok(())
}

fn write_text(mesh: &Mesh, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "solid mesh")?;
    for corners in mesh.corners() {
        write_statement(out, "facet normal", &normal(&corners))?;
        writeln!(out, " outer loop")?;
        corners
            .iter()
            .try_for_each(|corner| write_statement(out, "  vertex", &corner.to_array()))?;
        writeln!(out, " endloop\nendfacet")?;
    }
    writeln!(out, "endsolid mesh")
}
