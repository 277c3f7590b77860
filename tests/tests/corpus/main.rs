//! Public test files against their expected answers.

mod cameras;
mod compressed;
mod faults;
mod files;
mod looks;
mod meshes;
mod models;
mod more_formats;
mod points;
mod poses;
mod solids;
mod surfaces;

#[test]
#[ignore = "needs the corpus in UVN_CORPUS"]
fn every_case_with_an_op() {
    let checkers = [cameras::check_case, points::check_case, surfaces::check_case];
    for path in files::files("cases", "json") {
        let case = files::read_json(&path);
        let Some(op) = case["op"].as_str() else { continue };
        println!("{}", path.display());
        let checked = checkers.iter().find_map(|check| check(op, &case));
        assert!(checked.is_some(), "unknown op {op}");
    }
}
