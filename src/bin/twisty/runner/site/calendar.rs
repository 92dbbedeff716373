//! When puzzles unlock. Times are seconds since 1970.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::runner::day::Day;

pub const FIRST_EVENT: u32 = 2015;
const DAY: i64 = 24 * 60 * 60;

pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64)
}

/// 05:00 UTC on that day of December.
pub fn unlock(year: u32, day: Day) -> i64 {
    let leap_days = |year: i64| year / 4 - year / 100 + year / 400;
    let year = i64::from(year);
    let before_december = 365 * (year - 1970) + leap_days(year) - leap_days(1969) + 334;
    (before_december + i64::from(day.0) - 1) * DAY + 5 * 60 * 60
}

/// The days of an event that have unlocked at `time`.
pub fn unlocked(year: u32, time: i64) -> impl Iterator<Item = Day> {
    (1..=Day::last_of(year).0).map(Day).filter(move |&day| unlock(year, day) <= time)
}

/// The day that unlocked in the 24 hours up to `time`, if one did.
pub fn day_at(year: u32, time: i64) -> Option<Day> {
    unlocked(year, time).find(|&day| time - unlock(year, day) < DAY)
}

/// The day whose unlock is within twelve hours of `time`, if there is one.
pub fn day_near(year: u32, time: i64) -> Option<Day> {
    day_at(year, time + DAY / 2)
}

/// The year of the latest event that has begun at `time`.
pub fn latest_event(time: i64) -> u32 {
    (FIRST_EVENT..9999).rfind(|&year| unlock(year, Day(1)) <= time).unwrap_or(FIRST_EVENT)
}

/// Such as `1h 05m 09s`.
pub fn span(seconds: i64) -> String {
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, 0, seconds) => format!("{seconds}s"),
        (0, minutes, seconds) => format!("{minutes}m {seconds:02}s"),
        (hours, minutes, seconds) => format!("{hours}h {minutes:02}m {seconds:02}s"),
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    /// The times are from `date -u -d '2020-12-01 05:00' +%s`.
    #[test]
    fn a_day_unlocks_at_five_and_lasts_until_the_next() {
        assert_eq!([unlock(2020, Day(1)), unlock(2023, Day(25))], [1_606_798_800, 1_703_480_400]);
        assert_eq!([1_606_798_799, 1_606_798_800].map(|it| day_at(2020, it)), [None, Some(Day(1))]);
        assert_eq!([1_606_798_799, 1_606_798_800].map(latest_event), [2019, 2020]);
        assert_eq!(day_near(2020, 1_606_798_800 + DAY - 60), Some(Day(2)));
        assert_eq!(day_at(2025, unlock(2025, Day(13))), None);
    }
}
