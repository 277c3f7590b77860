//! Reading MTL.

use super::{CUTOFF, MtlMaterial, TextureMap};
use crate::error::{Cause, ReadError};
use crate::formats::text::Lines;
use crate::formats::words::Words;

/// The statements of numbers that are kept only to be written again.
const KEPT: [&str; 9] = ["Ka", "Tf", "Ni", "illum", "Ps", "Pc", "Pcr", "aniso", "anisor"];

/// The materials of an MTL file in order, and the statements that were malformed and so left out.
pub(super) fn read_mtl(bytes: &[u8]) -> (Vec<MtlMaterial>, Vec<ReadError>) {
    let mut lines = Lines::with_continuations(bytes);
    let (mut materials, mut faults) = (Vec::new(), Vec::new());
    while let Some(mut words) = lines.next() {
        let keyword = words.word().to_ascii_lowercase();
        if keyword == b"newmtl" {
            materials.push(MtlMaterial { name: words.rest().to_vec(), ..MtlMaterial::default() });
        } else if let Some(material) = materials.last_mut()
            && let Err(cause) = statement(material, &keyword, words)
        {
            faults.push(cause.at(lines.place()));
        }
    }
    (materials, faults)
}

/// The material that these statements make, without the malformed ones.
pub(super) fn read_statements(statements: &str) -> MtlMaterial {
    read_mtl(format!("newmtl\n{statements}").as_bytes()).0.pop().unwrap_or_default()
}

fn statement(
    material: &mut MtlMaterial,
    keyword: &[u8],
    mut words: Words<'_>,
) -> Result<(), Cause> {
    if is_map(keyword) {
        let keyword = String::from_utf8_lossy(keyword);
        material.maps.extend(map(words).map(|map| (keyword.into(), map)));
    }
    match keyword {
        b"kd" => material.diffuse = Some(color(words)?),
        b"ks" => material.specular = Some(color(words)?),
        b"ke" => material.emissive = Some(color(words)?),
        b"ns" => material.shininess = Some(amount(&mut words)?),
        b"d" => material.opacity = Some(amount(&mut words)?),
        // Some exporters mean opacity by Tr, and none means an invisible material by `Tr 1`.
        b"tr" if material.opacity.is_none() => {
            let opacity = 1.0 - amount(&mut words)?;
            material.opacity = Some(if opacity > 0.0 { opacity } else { 1.0 });
        }
        b"illum" => {
            material.others.extend(kept_statement(keyword, words));
            material.is_matt = words.number().is_ok_and(|model| model < 2.0);
        }
        b"pr" => material.roughness = Some(amount(&mut words)?.clamp(0.0, 1.0)),
        b"pm" => material.metallic = Some(amount(&mut words)?.clamp(0.0, 1.0)),
        _ if keyword == CUTOFF.as_bytes() => material.cutoff = Some(amount(&mut words)?),
        _ => material.others.extend(kept_statement(keyword, words)),
    }
    Ok(())
}

fn kept_statement(keyword: &[u8], mut words: Words<'_>) -> Option<String> {
    let keyword = KEPT.iter().find(|kept| kept.as_bytes().eq_ignore_ascii_case(keyword))?;
    let numbers = std::iter::from_fn(|| words.number().ok()).take(3);
    let numbers: String = numbers.map(|number| format!(" {}", number as f32)).collect();
    (!numbers.is_empty()).then(|| format!("{keyword}{numbers}\n"))
}

fn is_map(keyword: &[u8]) -> bool {
    keyword.starts_with(b"map_")
        || matches!(keyword, b"bump" | b"norm" | b"disp" | b"decal" | b"refl")
}

fn amount(words: &mut Words<'_>) -> Result<f32, Cause> {
    Ok(words.number()?.clamp(0.0, f32::MAX.into()) as f32)
}

/// Three numbers, or one for a grey.
fn color(mut words: Words<'_>) -> Result<[f32; 3], Cause> {
    let red = amount(&mut words)?;
    Ok(if words.has_more() { [red, amount(&mut words)?, amount(&mut words)?] } else { [red; 3] })
}

/// Options, and then a path that takes up the rest of the line.
fn map(mut words: Words<'_>) -> Option<TextureMap> {
    let mut map = TextureMap {
        path: Vec::new(),
        scale: [1.0; 2],
        offset: [0.0; 2],
        clamp: false,
        strength: 1.0,
    };
    loop {
        let path = words.rest();
        match words.word() {
            b"-s" => numbers(&mut words, &mut map.scale),
            b"-o" => numbers(&mut words, &mut map.offset),
            b"-bm" => map.strength = words.number().map_or(1.0, |it| it.clamp(-1e30, 1e30) as f32),
            b"-t" | b"-mm" | b"-boost" => numbers(&mut words, &mut []),
            b"-clamp" => map.clamp = words.word() == b"on",
            b"-blendu" | b"-blendv" | b"-cc" | b"-texres" | b"-imfchan" | b"-type"
            | b"-colorspace" => {
                words.word();
            }
            b"" => return None,
            _ => return Some(TextureMap { path: path.to_vec(), ..map }),
        }
    }
}

/// Passes up to three numbers, and keeps as many as there are places for.
fn numbers(words: &mut Words<'_>, places: &mut [f64]) {
    for (i, number) in std::iter::from_fn(|| words.try_number()).take(3).enumerate() {
        if let Some(place) = places.get_mut(i).filter(|_| number.is_finite()) {
            *place = number;
        }
    }
}
