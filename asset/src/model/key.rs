//! Choosing an animation, a camera or a variant.

use std::fmt;

use uvn_kernel::Result;

use crate::error::AssetError;

/// One of a model's animations, cameras or variants, by its name or by its place among them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    /// The first of this name. Where none has it, digits count as an index.
    Name(String),
    /// The one at this index, from 0.
    Index(usize),
}

impl Key {
    /// Its index among things of these names, which are each a `what`. The error lists them.
    pub fn find<'a>(
        &self,
        what: &'static str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<usize> {
        const MOST_LISTED: usize = 50;
        let names: Vec<_> = names.into_iter().collect();
        let (index, wanted) = match self {
            Self::Index(index) => (Some(*index), index.to_string()),
            Self::Name(name) => {
                let named = names.iter().position(|known| known == name);
                (named.or(name.parse().ok()), format!("{name:?}"))
            }
        };
        if let Some(index) = index.filter(|&index| index < names.len()) {
            return Ok(index);
        }
        let listed = names.iter().enumerate().take(MOST_LISTED);
        let listed: Vec<_> = listed.map(|(index, name)| format!("{index} {name:?}")).collect();
        let known = match names.len() {
            0 => "none".into(),
            1..=MOST_LISTED => listed.join(", "),
            all => format!("{all}, from {}", listed.join(", ")),
        };
        Err(AssetError::Unknown { what, wanted, known }.into())
    }
}

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for Key {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The name, or the index in digits.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => name.fmt(f),
            Self::Index(index) => index.fmt(f),
        }
    }
}
