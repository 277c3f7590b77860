//! Makes each page that has Rust in it the documentation of a module, so that rustdoc tests it.

use std::error::Error;
use std::path::{Path, absolute};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    let mut modules = String::new();
    for entry in WalkDir::new("src").sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension() == Some("md".as_ref()) && fs::read_to_string(&path)?.contains("```rust")
        {
            let name = path.strip_prefix("src")?.with_extension("");
            let name = name.to_string_lossy().replace(|c: char| !c.is_alphanumeric(), "_");
            modules += &format!("#[doc = include_str!({:?})]\nmod {name} {{}}\n", absolute(path)?);
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
