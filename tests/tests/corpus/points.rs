//! Corpus tests.

/// Checks one JSON case, or returns `None` if its `op` belongs elsewhere.
pub(crate) fn check_case(_op: &str, _case: &serde_json::Value) -> Option<()> {
    None
}
