//! One matchup across sizes and densities.

use super::Row;

/// The rows of one matchup that differ in size or density alone.
pub struct Sweep<'a> {
    pub rows: Vec<&'a Row>,
}

impl<'a> Sweep<'a> {
    /// The matchups that were played in more than one setting.
    pub fn all(rows: &'a [Row]) -> Vec<Self> {
        let key =
            |row: &'a Row| (&row.setting.game, &row.setting.deal, row.setting.seed, &row.names);
        let groups = super::group_by(rows, |row| key(row));
        groups.into_iter().filter(|rows| rows.len() > 1).map(|rows| Self { rows }).collect()
    }

    /// From small to large.
    pub fn sizes(&self) -> Vec<&'a str> {
        self.values(|row| &row.setting.size)
    }

    /// From low to high.
    pub fn densities(&self) -> Vec<&'a str> {
        self.values(|row| &row.setting.density)
    }

    /// The row of one setting, if it was played.
    pub fn at(&self, size: &str, density: &str) -> Option<&'a Row> {
        let is_wanted = |row: &&Row| row.setting.size == size && row.setting.density == density;
        self.rows.iter().copied().find(is_wanted)
    }

    /// The row with the lowest win rate.
    pub fn hardest(&self) -> Option<&'a Row> {
        let rated = self.rows.iter().filter_map(|row| Some((row.rate()?.0, *row)));
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, row)| row)
    }

    fn values(&self, value: impl Fn(&'a Row) -> &'a str) -> Vec<&'a str> {
        let magnitude = |text: &str| text.split("..").flat_map(str::parse::<f64>).sum::<f64>();
        let mut values: Vec<&str> = self.rows.iter().map(|row| value(row)).collect();
        values.sort_by(|a, b| magnitude(a).total_cmp(&magnitude(b)).then(a.cmp(b)));
        values.dedup();
        values
    }
}
