//! Whole numbers as decimal digits. Every request and every reply has some, and the standard
//! library's formatting would take longer than the move.

/// The two digits of each number below 100.
const PAIRS: [[u8; 2]; 100] = {
    let mut pairs = [[0; 2]; 100];
    let mut number = 0;
    while number < 100 {
        pairs[number] = [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8];
        number += 1;
    }
    pairs
};

/// Appends a number's digits.
#[inline(always)]
pub fn write_digits(text: &mut Vec<u8>, number: u32) {
    // Ten digits are written, and the zeros in front shifted out, so that no branch depends on the
    // length.
    let mut digits = [0; 16];
    let mut rest = number;
    for place in (0..5).rev() {
        digits[2 * place..2 * place + 2].copy_from_slice(&PAIRS[(rest % 100) as usize]);
        rest /= 100;
    }
    let length = number.checked_ilog10().unwrap_or(0) as usize + 1;
    let end = text.len() + length;
    text.extend_from_slice(&(u128::from_le_bytes(digits) >> (8 * (10 - length))).to_le_bytes());
    text.truncate(end);
}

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
        for number in numbers.chain([0, 9, 10, u32::MAX]) {
            let mut text = b"x".to_vec();
            write_digits(&mut text, number);
            assert_eq!(text, format!("x{number}").as_bytes());
            assert_eq!(read_digits(&text[1..]), Some(number));
        }
        for text in ["", "-1", "+1", "1 ", "4294967296", "1e3"] {
            assert_eq!(read_digits(text.as_bytes()), None);
        }
    }
}
