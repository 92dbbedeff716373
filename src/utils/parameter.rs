//! Values that differ between a puzzle's example and its real input.

use std::any::type_name;
use std::env;
use std::str::FromStr;

/// The environment variable `name`, parsed, or `default` if it is not set. An example's `[env]` table
/// sets such variables.
///
/// ```
/// # use twisty_grids::utils::parameter;
/// let steps: u32 = parameter("PUZZLE_STEPS", 64);
/// assert_eq!(steps, 64);
/// ```
///
/// # Panics
/// The variable is set to something that is not a `T`.
#[track_caller]
pub fn parameter<T: FromStr>(name: &str, default: T) -> T {
    let Some(text) = env::var_os(name) else { return default };
    let Some(value) = text.to_str().and_then(|text| text.parse().ok()) else {
        panic!("{name} is {:?}, which is not a valid {}", text.to_string_lossy(), type_name::<T>())
    };
    value
}
