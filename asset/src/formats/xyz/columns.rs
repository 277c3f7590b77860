//! What the columns stand for: by their names, or else by their values.

use super::table::Table;

#[derive(Default)]
pub(super) struct Columns {
    pub(super) normal: Option<[usize; 3]>,
    pub(super) color: Option<[usize; 3]>,
    pub(super) alpha: Option<usize>,
    /// Whether the colours could as well start one column earlier.
    pub(super) is_guess: bool,
}

impl Columns {
    pub(super) fn of(table: &Table) -> Self {
        if table.find_all([&["x"], &["y"], &["z"]]).is_none() {
            return Self::by_values(table);
        }
        Self {
            normal: table.find_all([&["nx", "normal_x"], &["ny", "normal_y"], &["nz", "normal_z"]]),
            color: table.find_all([
                &["r", "red", "rf"],
                &["g", "green", "gf"],
                &["b", "blue", "bf"],
            ]),
            alpha: table.find(&["a", "alpha"]),
            is_guess: false,
        }
    }

    /// Normals have unit length. Colours are whole numbers up to 255, or fractions up to 1.
    fn by_values(table: &Table) -> Self {
        const MOST_COLUMNS: usize = 16;
        let triples = (3..table.width.min(MOST_COLUMNS) - 2).map(|at| [at, at + 1, at + 2]);
        let all = |columns: &[usize], are: fn(f64) -> bool| {
            table.rows().all(|row| columns.iter().all(|&column| are(row[column])))
        };
        let is_normal = |columns: &[usize; 3]| {
            let squares = table.rows().map(|row| columns.iter().map(|&at| row[at] * row[at]).sum());
            let mut known = squares.filter(|&square: &f64| square > 0.0).peekable();
            known.peek().is_some() && known.all(|square| (square - 1.0).abs() < 0.03)
        };
        let normal = triples.clone().rev().find(is_normal);
        let free = triples.filter(|it| normal.is_none_or(|normal| it[0].abs_diff(normal[0]) >= 3));
        let bytes: Vec<_> =
            free.clone().filter(|it| all(it, |x| f64::from(x as u8) == x)).collect();
        let (color, alpha, is_guess) = match bytes[..] {
            [] => (free.clone().find(|it| all(it, |x| (0.0..=1.0).contains(&x))), None, false),
            [first, [.., last], ..] if last == first[2] + 1 && all(&[last], |x| x == 255.0) => {
                (Some(first), Some(last), false)
            }
            // Scanners put an intensity first.
            [first, second, ..] if second[0] == first[1] => (Some(second), None, true),
            [first, ..] => (Some(first), None, false),
        };
        Self { normal, color, alpha, is_guess }
    }

    /// Whether a column is one of these.
    pub(super) fn has(&self, column: usize) -> bool {
        self.normal.iter().chain(&self.color).flatten().chain(&self.alpha).any(|&it| it == column)
    }
}
