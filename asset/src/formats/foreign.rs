//! Files that are not read, but are known by name.

use std::path::Path;

use crate::files::Resolver;

/// Formats of models: the name, the extensions and the opening bytes of each.
const MODELS: &[Kind] = &[
    ("VRML", &["wrl", "vrml"], &["#vrml"]),
    ("3DS", &["3ds"], &[]),
    ("DXF", &["dxf"], &["0\nsection", "0\r\nsection", "autocad binary dxf"]),
    ("FBX", &["fbx"], &["kaydara fbx", "; fbx"]),
    ("COLLADA", &["dae"], &[]),
    ("STEP", &["step", "stp"], &["iso-10303"]),
    ("IGES", &["iges", "igs"], &[]),
    ("USD", &["usd", "usda", "usdc", "usdz"], &["#usda", "pxr-usdc"]),
    ("a Blender project", &["blend"], &["blender-v", "blender_v"]),
    ("a SketchUp project", &["skp"], &[]),
    ("Alembic", &["abc"], &[]),
    ("Rhino's 3DM", &["3dm"], &[]),
    ("X3D", &["x3d"], &[]),
    ("AMF", &["amf"], &[]),
    ("a LAS, E57 or PCD point cloud", &["las", "laz", "e57", "pcd"], &[]),
];

/// What else people mistake for a model.
const OTHERS: &[Kind] = &[
    ("a web page", &["html", "htm"], &["<!doctype html", "<html", "<head", "<body"]),
    ("a Git LFS pointer in place of the file", &[], &["version https://git-lfs"]),
    ("a material library", &["mtl"], &[]),
    ("a compressed archive", &["zip", "gz", "7z"], &["pk\x03\x04"]),
    ("XML", &["xml"], &["<"]),
];

type Kind = (&'static str, &'static [&'static str], &'static [&'static str]);

/// What a file is, by its name or by its opening in lower case.
pub(super) fn kind_of(name: &Path, opening: &[u8]) -> Option<&'static str> {
    let opens_so = |kind: &&Kind| kind.2.iter().any(|known| opening.starts_with(known.as_bytes()));
    let all = || MODELS.iter().chain(OTHERS);
    // A download that failed keeps its name, so the telling openings come first.
    let found = OTHERS[..2].iter().find(opens_so);
    Some(found.or_else(|| all().find(|kind| is_named(kind, name) || opens_so(kind)))?.0)
}

/// The format of models that a name's extension stands for.
pub(super) fn model_format(name: &Path) -> Option<&'static str> {
    Some(MODELS.iter().find(|kind| is_named(kind, name))?.0)
}

fn is_named((_, extensions, _): &Kind, name: &Path) -> bool {
    let extension = name.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Notes whatever looks like the name of a PNG file in a model that cannot be read.
pub(crate) fn note_mentioned_images(bytes: &[u8], files: &mut dyn Resolver) {
    const LONGEST: usize = 260;
    const MOST: usize = 10_000;
    let is_png =
        |&dot: &usize| bytes[dot..].get(..4).is_some_and(|it| it.eq_ignore_ascii_case(b".png"));
    for dot in memchr::memchr_iter(b'.', bytes).filter(is_png).take(MOST) {
        let before = &bytes[dot.saturating_sub(LONGEST)..dot + 4];
        let ends_text = |byte: &u8| byte.is_ascii_control() || b"\"<>@".contains(byte);
        let name = before.rsplit(ends_text).next().unwrap_or_default();
        files.note(name.trim_ascii(), None);
    }
}
