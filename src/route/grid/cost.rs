//! Integer costs that rank routes exactly as their true lengths do.
//!
//! `318281039 / 225058681` is a convergent of √2, so no fraction with a smaller denominator lies
//! between the two. Costs therefore order two routes correctly unless their counts of diagonal
//! steps differ by 225,058,681 or more, which is over three times the cells of the largest map.

use super::moves::Moves;
use crate::utils::{Direction, Point};

/// A length in fixed point. The low [`SPARE_BITS`] are always zero.
pub type Cost = u64;

/// Bits below a cost's unit, in which the search stores a direction.
pub const SPARE_BITS: u32 = 4;
pub const STRAIGHT: Cost = 225_058_681 << SPARE_BITS;
pub const DIAGONAL: Cost = 318_281_039 << SPARE_BITS;
/// More than any distance, and small enough to add to one.
pub const FAR: Cost = Cost::MAX / 2;

/// The cost of one step.
#[inline]
pub const fn step(direction: Direction) -> Cost {
    [DIAGONAL, STRAIGHT, DIAGONAL, STRAIGHT, STRAIGHT, DIAGONAL, STRAIGHT, DIAGONAL]
        [direction as usize]
}

/// A cost as a length. Straight steps alone give a whole number, even past a float's precision.
#[inline]
pub fn length(cost: Cost) -> f64 {
    if cost.is_multiple_of(STRAIGHT) {
        (cost / STRAIGHT) as f64
    } else {
        cost as f64 / STRAIGHT as f64
    }
}

/// The cost of covering `offset` with no wall in the way, which is the Manhattan or the octile
/// distance. It is A*'s estimate.
#[inline]
pub fn unobstructed(moves: Moves, offset: Point) -> Cost {
    let (dx, dy) = (offset.x.unsigned_abs(), offset.y.unsigned_abs());
    let extra = match moves {
        Moves::Four => STRAIGHT,
        Moves::Eight => DIAGONAL - STRAIGHT,
    };
    STRAIGHT * dx.max(dy) + extra * dx.min(dy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::route::Map;

    #[test]
    fn the_ratio_solves_pells_equation_beyond_the_largest_map() {
        let (p, q) = (i128::from(DIAGONAL >> SPARE_BITS), i128::from(STRAIGHT >> SPARE_BITS));
        assert_eq!((p * p - 2 * q * q).abs(), 1);
        assert!(q > 3 * Map::MAX_CELLS as i128);
    }

    #[test]
    fn straight_steps_have_a_whole_length_on_the_largest_map() {
        for steps in (0..=Map::MAX_CELLS as Cost).step_by(9973) {
            assert_eq!(length(steps * STRAIGHT).to_string(), steps.to_string());
        }
    }

    #[test]
    fn a_diagonal_step_is_the_square_root_of_two() {
        assert_eq!(length(DIAGONAL).to_bits(), std::f64::consts::SQRT_2.to_bits());
    }
}
