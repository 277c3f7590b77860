//! Writing MTL.

use alloc::format;
use alloc::string::String;
use std::io::{self, BufWriter, Write};

use super::{MtlMaterial, TextureMap};
use crate::formats::encoding::{write_name, write_statement};

/// Writes materials so that [`read_mtl`](super::read_mtl) gives them back.
pub fn write_mtl(materials: &[MtlMaterial], out: impl Write) -> io::Result<()> {
    let out = &mut BufWriter::new(out);
    for material in materials {
        write_name(out, "newmtl", &material.name)?;
        for (keyword, color) in
            [("Kd", material.diffuse), ("Ks", material.specular), ("Ke", material.emissive)]
        {
            color.map_or(Ok(()), |color| write_statement(out, keyword, &color))?;
        }
        for (keyword, amount) in [("Ns", material.shininess), ("d", material.opacity)] {
            amount.map_or(Ok(()), |amount| write_statement(out, keyword, &[amount]))?;
        }
        let maps = [&material.diffuse_map, &material.emissive_map, &material.opacity_map];
        for (keyword, map) in ["map_Kd", "map_Ke", "map_d"].into_iter().zip(maps) {
            map.iter()
                .try_for_each(|map| write_name(out, &with_options(keyword, map), &map.path))?;
        }
        writeln!(out)?;
    }
    out.flush()
}

/// Many readers know no options, so those that change nothing are left out.
fn with_options(keyword: &str, map: &TextureMap) -> String {
    let mut text = String::from(keyword);
    for (option, [u, v], neutral) in [("-s", map.scale, 1.0), ("-o", map.offset, 0.0)] {
        if [u, v] != [neutral; 2] {
            text += &format!(" {option} {u:?} {v:?} {neutral}");
        }
    }
    text + if map.clamp { " -clamp on" } else { "" }
}
