//! Whole numbers as text. Every request and every reply has some, and the standard
//! library's formatting would take longer than the move.

/// Appends a number's digits.
#[inline(always)]
pub fn write_digits(text: &mut Vec<u8>, number: u32) {
    const ZEROS: u64 = 0x3030_3030_3030_3030;
    let (high, low) = (number / 100_000_000, eight_digits(number % 100_000_000));
    // The zeros in front are shifted out, so that no branch depends on the length.
    let mut push_without_zeros = |digits: u64| {
        let zeros = (digits.trailing_zeros() / 8).min(7);
        let end = text.len() + 8 - zeros as usize;
        text.extend_from_slice(&((digits + ZEROS) >> (8 * zeros)).to_le_bytes());
        text.truncate(end);
    };
    if high == 0 {
        push_without_zeros(low);
    } else {
        push_without_zeros(u64::from(high / 10) << 48 | u64::from(high % 10) << 56);
        text.extend_from_slice(&(low + ZEROS).to_le_bytes());
    }
}

/// The digits of a number below 10⁸, one in each byte, with the first in the lowest. Each step
/// halves the groups of digits, and divides all of them by one multiplication.
#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let fours = u64::from(number / 10_000) | u64::from(number % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

/// A number as eight letters from `a` to `p`, each for four bits. They need no search for their end.
#[inline(always)]
pub fn to_letters(number: u32) -> [u8; 8] {
    let bits = u64::from(number);
    ((bits & 0x0f0f_0f0f | (bits & 0xf0f0_f0f0) << 28) + LETTERS).to_le_bytes()
}

/// Reads what [`to_letters`] has written.
#[inline(always)]
pub fn from_letters(letters: [u8; 8]) -> Option<u32> {
    let bits = u64::from_le_bytes(letters).wrapping_sub(LETTERS);
    (bits & 0xf0f0_f0f0_f0f0_f0f0 == 0).then_some((bits | bits >> 28) as u32)
}

const LETTERS: u64 = u64::from_le_bytes([b'a'; 8]);

/// Reads a number of up to ten digits, with nothing around it.
#[inline(always)]
pub fn read_digits(text: &[u8]) -> Option<u32> {
    if !(1..=10).contains(&text.len()) {
        return None;
    }
    let mut number = 0u64;
    for byte in text {
        let digit = byte.wrapping_sub(b'0');
        if digit > 9 {
            return None;
        }
        number = 10 * number + u64::from(digit);
    }
    number.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn digits_are_those_of_the_standard_library() {
        let mut dice = Dice::new(1);
        let numbers = (0..10_000).map(|_| dice.bits() as u32 >> dice.below(32));
        for number in numbers.chain([0, 9, 10, 99_999_999, 100_000_000, u32::MAX]) {
            let mut text = b"x".to_vec();
            write_digits(&mut text, number);
            assert_eq!(text, format!("x{number}").as_bytes());
            assert_eq!(read_digits(&text[1..]), Some(number));
            assert_eq!(from_letters(to_letters(number)), Some(number));
        }
        for text in ["", "-1", "+1", "1 ", "4294967296", "1e3"] {
            assert_eq!(read_digits(text.as_bytes()), None);
        }
    }
}
