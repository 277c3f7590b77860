//! Keeps the book's table of laws in step with the suites.
//!
//! A row's law, up to its colon, is the name of its test.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

const TABLE: &str = include_str!("../../book/src/reference/laws.md");

const MODEL: &str = "tests/tests/proofs/integer_ranges.rs";

/// Tests of the harnesses themselves, which state no law.
const NO_LAWS: [&str; 3] = [
    "tests/tests/proofs/harness.rs",
    "the_model_has_the_constants_of_the_code",
    "a_plain_difference_of_products_is_caught",
];

/// Each way to establish a law, and the suites that hold nothing else.
const SUITES: [(&str, &[&str]); 4] = [
    ("Proved on a model", &[MODEL]),
    ("Proved", &["tests/tests/proofs"]),
    ("Enumerated", &["tests/tests/enumeration", "raster/tests/pipeline/enumeration.rs"]),
    ("Property-tested", &["tests/tests/rounding"]),
];

/// Suites of many kinds of test, which the table need not list.
const MIXED_SUITES: [&str; 2] = ["kernel/tests", "raster/tests"];

struct Row {
    test: String,
    functions: &'static str,
    how: &'static str,
}

fn rows() -> Vec<Row> {
    let lines = TABLE.lines().skip_while(|line| !line.starts_with("| Law |")).skip(2);
    let row = |line: &'static str| {
        let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
        match cells[..] {
            [heading, "", "", ""] if heading.starts_with("**") => None,
            [law, functions, how, gap] if !cells.contains(&"") && gap.ends_with('.') => {
                let title = law.split(':').next().unwrap().to_lowercase();
                Some(Row { test: words(&title).join("_"), functions, how })
            }
            _ => panic!("a row needs a law, its functions, a method and what that leaves: {line}"),
        }
    };
    lines.take_while(|line| line.starts_with('|')).filter_map(row).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The path from the workspace and the text of each Rust file at these places.
fn sources(places: &[&str]) -> Vec<(std::path::PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let entries = places.iter().flat_map(|place| WalkDir::new(root.join(place)));
    let files = entries.map(|entry| entry.unwrap().into_path());
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    files
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .map(|file| (file.strip_prefix(root).unwrap().into(), read(&file)))
        .collect()
}

/// Each test at these places, with the method of its suite if that has one.
fn tests(places: &[&str]) -> BTreeSet<(String, Option<&'static str>)> {
    let mut tests = BTreeSet::new();
    for (path, text) in sources(places) {
        let suite = SUITES.iter().find(|suite| suite.1.iter().any(|place| path.starts_with(place)));
        let name = |rest| words(rest).skip_while(|&word| word != "fn").nth(1).unwrap();
        let is_law = |&name: &&str| !NO_LAWS.iter().any(|&no| no == name || path == Path::new(no));
        let laws = text.split("#[test]").skip(1).map(name).filter(is_law);
        tests.extend(laws.map(|law| (law.into(), suite.map(|suite| suite.0))));
    }
    tests
}

fn dedicated_tests() -> BTreeSet<(String, Option<&'static str>)> {
    tests(&SUITES.map(|suite| suite.1).concat())
}

#[test]
fn each_law_of_the_suites_has_one_row() {
    let rows = rows();
    for (test, how) in dedicated_tests() {
        let count = rows.iter().filter(|row| row.test == test && Some(row.how) == how).count();
        assert_eq!(count, 1, "rows for {test}, {how:?}");
    }
}

#[test]
fn each_row_has_a_test_of_its_kind() {
    let (dedicated, mixed) = (dedicated_tests(), tests(&MIXED_SUITES));
    for Row { test, how, .. } in rows() {
        let may_be_mixed = matches!(how, "Enumerated" | "Property-tested");
        let exists = dedicated.contains(&(test.clone(), Some(how)))
            || (may_be_mixed && mixed.contains(&(test.clone(), None)));
        assert!(exists, "no test is called {test} and is {how}");
    }
}

#[test]
fn each_row_names_functions_that_exist() {
    let code: String =
        sources(&["kernel/src", "raster/src"]).into_iter().map(|file| file.1).collect();
    let declares =
        |(keyword, _): &(&str, &str)| ["fn", "struct", "type", "trait"].contains(keyword);
    let declared: BTreeSet<_> =
        words(&code).tuple_windows().filter(declares).map(|pair| pair.1).collect();
    for row in rows() {
        let unknown = words(row.functions).find(|name| !declared.contains(name));
        assert_eq!(unknown, None, "in the row of {}", row.test);
    }
}
