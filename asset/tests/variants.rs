//! Material variants: reading, choosing and writing them.

use serde_json::{Value, json};
use uvn_asset::*;
use uvn_testkit::files::file_of;
use uvn_testkit::samples::{changed, squares_with_variants};

fn read(bytes: impl AsRef<[u8]>) -> Asset {
    Asset::from_bytes(bytes.as_ref(), &Options::default()).unwrap()
}

/// The name of each part's material.
fn paints(asset: &Asset) -> Vec<String> {
    asset
        .parts
        .iter()
        .map(|part| asset.material_of(part, 0).name.as_deref().unwrap().into())
        .collect()
}

#[test]
fn a_variant_changes_only_the_parts_that_it_names() {
    let asset = read(squares_with_variants().to_string());
    assert_eq!(asset.variants, ["Summer", "Winter"]);
    assert_eq!(paints(&asset), ["red", "red"]);
    assert!(asset.warnings.is_empty());
    assert!(std::sync::Arc::ptr_eq(&asset.parts[0].mesh, &asset.parts[1].mesh));
    for (key, expected) in [(Key::from("Summer"), ["green", "red"]), (1.into(), ["blue", "blue"])] {
        let mut chosen = asset.clone();
        chosen.choose_variant(key).unwrap();
        assert_eq!(paints(&chosen), expected);
        assert!(chosen.variants.is_empty() && chosen.parts.iter().all(|it| it.variants.is_empty()));
    }
    let error = asset.clone().choose_variant("Spring").unwrap_err().to_string();
    assert!(error.contains("0 \"Summer\", 1 \"Winter\""), "{error}");
}

#[test]
fn gltf_keeps_variants_and_other_formats_name_their_loss() {
    let asset = read(squares_with_variants().to_string());
    let text = file_of(&asset, Format::Gltf, Encoding::Text);
    let json: Value = serde_json::from_slice(&text).unwrap();
    assert_eq!(json["extensionsUsed"], json!(["KHR_materials_variants"]));
    assert_eq!(read(text), asset);

    let folder = tempfile::tempdir().unwrap();
    let losses = asset.save(folder.path().join("a.obj"), Encoding::Exact).unwrap();
    assert!(losses.concat().contains("material variants"));
}

#[test]
fn a_damaged_mapping_costs_only_the_variants_of_its_part() {
    let mapping = "/meshes/0/primitives/0/extensions/KHR_materials_variants/mappings/0";
    for (key, value) in
        [("material", json!(9)), ("variants", json!([2])), ("variants", json!("all"))]
    {
        let file = changed(squares_with_variants(), &[(&format!("{mapping}/{key}"), value)]);
        let mut asset = read(file.to_string());
        assert_eq!(asset.warnings.len(), 1);
        asset.choose_variant("Winter").unwrap();
        assert_eq!(paints(&asset), ["red", "blue"]);
    }
}
