//! Detects seeds with more digits than a spreadsheet keeps. A spreadsheet saves zeros in place of
//! the extra digits.

const DIGITS_KEPT: u32 = 15;

/// Explains to the user what a spreadsheet does to a long seed.
pub const WARNING: &str =
    "a spreadsheet keeps only 15 digits of a seed, and saves zeros for the rest";

/// Whether a spreadsheet would change the seed.
pub fn is_at_risk(seed: u64) -> bool {
    !seed.is_multiple_of(last_place_kept(seed))
}

/// Whether the seed has over 15 digits and all the extra digits are zeros, as they would be after a
/// spreadsheet saved it.
pub fn may_be_rounded(seed: u64) -> bool {
    last_place_kept(seed) > 1 && !is_at_risk(seed)
}

/// Whether one seed could be a spreadsheet's copy of the other. Some spreadsheets truncate, and
/// others round.
pub fn differ_by_rounding(one: u64, other: u64) -> bool {
    one != other
        && one.abs_diff(other) < last_place_kept(one.min(other))
        && (may_be_rounded(one) || may_be_rounded(other))
}

/// The place value of the seed's 15th digit, or 1 for a shorter seed.
fn last_place_kept(seed: u64) -> u64 {
    let digits = seed.checked_ilog10().unwrap_or(0) + 1;
    10u64.pow(digits.saturating_sub(DIGITS_KEPT))
}

#[test]
fn only_seeds_that_agree_in_15_digits_differ_by_rounding() {
    for (one, other, expected) in [
        (8_163_264_128_256_512, 8_163_264_128_256_510, true),
        (8_163_264_128_256_517, 8_163_264_128_256_520, true),
        (9_223_372_036_854_775_807, 9_223_372_036_854_770_000, true),
        (8_163_264_128_256_512, 8_163_264_128_256_513, false),
        (8_163_264_128_256_512, 8_163_264_128_256_500, false),
        (816_326_412_825_651, 816_326_412_825_650, false),
        (1, 0, false),
    ] {
        assert_eq!(differ_by_rounding(one, other), expected, "{one} and {other}");
        assert_eq!(differ_by_rounding(other, one), expected, "{other} and {one}");
    }
}
