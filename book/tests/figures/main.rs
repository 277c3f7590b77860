//! The book's diagrams, plotted from what uvn computes. Each test fails if its figure is stale.

mod sketch;

mod algebra;
mod geometry;
mod pixels;
mod solids;
mod surfaces;
mod viewing;

use std::fs;
use std::path::Path;

use uvn_book::Result;
use walkdir::WalkDir;

/// A figure that has lost its code could never turn stale.
#[test]
fn every_figure_is_drawn_and_shown() -> Result {
    let book = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = WalkDir::new(book).into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
    let text: String =
        files.iter().filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
    for figure in fs::read_dir(book.join("src/figures"))? {
        let file = figure?.file_name().to_string_lossy().into_owned();
        let (name, _) = file.split_once('.').ok_or("a figure has an extension")?;
        assert!(text.contains(&format!("(\"{name}\"")), "nothing draws {file}");
        assert!(text.contains(&format!("figures/{file})")), "no page shows {file}");
    }
    Ok(())
}
