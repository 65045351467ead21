//! A share of a run, for one machine of many.

use std::ops::Range;
use std::str::FromStr;

/// One of several consecutive shares of a run's pairs.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// Which share this is, counted from 1.
    number: u64,
    count: u64,
}

impl Shard {
    /// The share with this number, counted from 1, of `count` shares. It need not be valid.
    pub fn new(number: u64, count: u64) -> Self {
        Self { number, count }
    }

    /// Whether the number is from 1 to the count of shares.
    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.number)
    }

    /// This shard's part of a matchup that has `pairs` pairs.
    pub fn of(self, pairs: u64) -> Range<u64> {
        let end_of =
            |number| (u128::from(pairs) * u128::from(number) / u128::from(self.count)) as u64;
        end_of(self.number - 1)..end_of(self.number)
    }

    /// Whether it is the whole run.
    pub fn is_whole(self) -> bool {
        self.count == 1
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((number, count)) = text.split_once('/')
            && let (Ok(number), Ok(count)) = (number.parse(), count.parse())
            && Self::new(number, count).is_valid()
        {
            Ok(Self { number, count })
        } else {
            Err("expected K/N with K from 1 to N, such as 2/8")
        }
    }
}
