//! A thumbnail beside each model named, in parallel. A bad model is reported, and the rest go on.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rayon::prelude::*;
use uvn_raster::prelude::*;

fn thumbnail(model: &Path) -> Result<(), Error> {
    let look = Look { background: Some(Color::TRANSPARENT), ..Look::default() };
    let options = RenderOptions { size: Some([256, 256]), look, ..RenderOptions::default() };
    let picture = Renderer::new().with_threads(1)?.render_view(model, &options)?;
    picture.color().save_png(model.with_added_extension("png"))
}

fn main() -> ExitCode {
    let models: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let failed =
        |model: &&PathBuf| thumbnail(model).inspect_err(|error| eprintln!("{error}")).is_err();
    if models.par_iter().filter(failed).count() == 0 {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
