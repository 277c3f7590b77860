//! Finding and reading the corpus.

use std::path::{Path, PathBuf};

/// A path under the folder that `UVN_CORPUS` names.
pub(crate) fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("UVN_CORPUS").expect("UVN_CORPUS should name the corpus"))
        .join(path)
}

/// Every file under a folder of the corpus with this extension, sorted. There must be some.
pub(crate) fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(corpus(folder)).sort_by_file_name().into_iter();
    let found: Vec<_> = entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension)))
        .collect();
    assert!(!found.is_empty(), "no .{extension} file in {folder}");
    found
}

pub(crate) fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A part of a case, as the type that the caller needs.
pub(crate) fn field<T: serde::de::DeserializeOwned>(value: &serde_json::Value) -> T {
    T::deserialize(value).unwrap()
}

/// The rows of a table with a header line, each by column name.
pub(crate) fn read_table(path: &Path) -> Vec<std::collections::HashMap<String, String>> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}
