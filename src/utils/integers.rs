//! Finds the integers in a text.
//!
//! A loop over single bytes mispredicts a branch at the start and the end of most numbers. So this
//! works on eight bytes at a time, held in a `u64`: it first marks the digits of a 64-byte block in
//! a bit mask, and then converts each number with three multiplications.

use std::any::type_name;
use std::str::FromStr;

use super::ParseError;
use super::text::Line;

/// Multiplying a byte by this copies it into all eight bytes of a word.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// The bytes searched for digits at once: one for each bit of a mask.
const BLOCK: usize = 64;
/// A block, and the two words of a number that starts at its very end.
const WINDOW: usize = BLOCK + 16;

/// Every integer in `text`, whatever stands between them.
///
/// A `-` is a sign when a digit follows it and no digit or letter comes before it. So `x=-3` is -3,
/// but `3-5` is 3 and 5. `T` can be any integer type.
///
/// ```
/// use twisty_grids::utils::integers;
///
/// assert_eq!(integers::<i32>("x=-3, rows 10-12")?, [-3, 10, 12]);
/// assert_eq!(integers::<u8>("255\nand 256").unwrap_err().line(), 2);
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// A number does not fit `T`.
pub fn integers<T: FromStr + TryFrom<i64>>(text: &str) -> Result<Vec<T>, ParseError> {
    // Enough for a number in every eight bytes, which saves most of the regrowing.
    let mut numbers = Vec::with_capacity(text.len() / 8);
    scan(text, |number, _| numbers.push(number))?;
    Ok(numbers)
}

/// The integers in `text`, as [`integers`] finds them, where there must be exactly `N`.
///
/// ```
/// use twisty_grids::utils::integer_array;
///
/// let [x, y, speed] = integer_array::<i64, 3>("at 4,-7 with speed 2")?;
/// assert_eq!(x * speed + y, 1);
/// # Ok::<(), twisty_grids::utils::ParseError>(())
/// ```
///
/// # Errors
/// There are more or fewer than `N`, or one does not fit `T`.
pub fn integer_array<T: FromStr + TryFrom<i64>, const N: usize>(
    text: &str,
) -> Result<[T; N], ParseError> {
    let (mut numbers, mut count, mut end) = ([const { None }; N], 0, text.trim_end().len());
    scan(text, |number, start| {
        match numbers.get_mut(count) {
            Some(slot) => *slot = Some(number),
            None => end = end.min(start),
        }
        count += 1;
    })?;
    if count != N {
        return Err(error_at(text, end, &format!("expected {N} integers, but found {count}")));
    }
    Ok(numbers.map(|number| number.unwrap_or_else(|| unreachable!("all were found"))))
}

/// Calls `found` with each integer and its offset.
#[inline(always)]
fn scan<T: FromStr + TryFrom<i64>>(
    text: &str,
    found: impl FnMut(T, usize),
) -> Result<(), ParseError> {
    // Most inputs have no signs, and get a loop that does not look for them.
    #[allow(clippy::unnecessary_fold, reason = "unlike `any`, it compiles to vector instructions")]
    let has_dashes = text.bytes().fold(false, |found, byte| found || byte == b'-');
    if has_dashes {
        scan_blocks(text, |start| has_sign(text, start), found)
    } else {
        scan_blocks(text, |_| false, found)
    }
}

#[inline(always)]
fn scan_blocks<T: FromStr + TryFrom<i64>>(
    text: &str,
    is_negative: impl Fn(usize) -> bool,
    mut found: impl FnMut(T, usize),
) -> Result<(), ParseError> {
    let mut previous_digits = 0;
    for block in (0..text.len()).step_by(BLOCK) {
        let (rest, mut padded) = (&text.as_bytes()[block..], None);
        let window = rest.first_chunk().unwrap_or_else(|| {
            let window = padded.insert([0; WINDOW]);
            window[..rest.len()].copy_from_slice(rest);
            window
        });
        let digits = digit_mask(window);
        let mut starts = digits & !(digits << 1 | previous_digits >> (BLOCK - 1));
        previous_digits = digits;
        while starts != 0 {
            let offset = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let is_negative = is_negative(block + offset);
            let start = block + offset - usize::from(is_negative);
            let number = short_number(window, offset)
                .and_then(|value| T::try_from(if is_negative { -value } else { value }).ok());
            match number {
                Some(number) => found(number, start),
                None => found(parse_at(text, start)?, start),
            }
        }
    }
    Ok(())
}

/// A bit for each digit in the block.
#[inline(always)]
fn digit_mask(window: &[u8; WINDOW]) -> u64 {
    // This compiles to vector instructions.
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(window[at].is_ascii_digit()));
    // The multiplication gathers the lowest bit of each byte in the highest byte.
    let gathered = |word| u64::from_le_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, &word| mask << 8 | gathered(word))
}

/// The value of the digits at `offset`, if there are fewer than 16.
#[inline(always)]
fn short_number(window: &[u8; WINDOW], offset: usize) -> Option<i64> {
    const POWERS_OF_TEN: [i64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    let word = |at: usize| window[at..].first_chunk().map(|&bytes| u64::from_le_bytes(bytes));
    let (high, length) = leading_digits(word(offset)?);
    if length < 8 {
        return Some(high);
    }
    let (low, length) = leading_digits(word(offset + 8)?);
    Some(high * POWERS_OF_TEN.get(length)? + low)
}

/// The value and the count of the digits at the start of `word`, whose first byte is its lowest.
#[inline(always)]
fn leading_digits(word: u64) -> (i64, usize) {
    // Digits become 0 to 9: the only bytes whose high half is zero, and still is after adding 6.
    let values = word ^ (EACH_BYTE * u64::from(b'0'));
    let others = (values | values.wrapping_add(EACH_BYTE * 6)) & (EACH_BYTE * 0xf0);
    let length = others.trailing_zeros() / 8;
    // The shift drops what follows the number, and pads it with leading zeros. Each multiplication
    // then joins neighbours: digits into pairs, pairs into fours, and those into all eight.
    let digits = values.unbounded_shl(64 - 8 * length);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64, length as usize)
}

/// The slow path, for a number that is very long or does not fit. It starts with a sign or a digit.
#[cold]
fn parse_at<T: FromStr>(text: &str, start: usize) -> Result<T, ParseError> {
    let length = 1 + text[start + 1..].bytes().take_while(u8::is_ascii_digit).count();
    let does_not_fit =
        |_| error_at(text, start, &format!("this number does not fit {}", type_name::<T>()));
    let number = &text[start..start + length];
    // `parse` refuses `-0` for an unsigned type, which can hold it.
    let is_zero = number.trim_start_matches(['-', '0']).is_empty();
    if is_zero { "0" } else { number }.parse().map_err(does_not_fit)
}

/// Whether a minus sign stands before the digit at `start`.
#[inline(always)]
fn has_sign(text: &str, start: usize) -> bool {
    let back = |steps| text.as_bytes().get(start.wrapping_sub(steps)).copied().unwrap_or(b' ');
    let (is_dash, before_dash) = (back(1) == b'-', back(2));
    if before_dash.is_ascii() {
        // `&` and not `&&`: signs come at random, so a branch on them would often be mispredicted.
        is_dash & !before_dash.is_ascii_alphanumeric()
    } else {
        is_dash && !text[..start - 1].ends_with(char::is_alphanumeric)
    }
}

#[cold]
fn error_at(text: &str, offset: usize, cause: &str) -> ParseError {
    Line { number: 1, raw: text, text }.error(&text[offset..], cause)
}
