//! Finding a variant by its name.

use std::fmt::Display;

use itertools::Itertools;

use crate::shell::exit::Fault;

/// The one of `choices` with this name, in any letter case. `default` is none of them.
pub fn find<T: Copy + Display>(name: Option<&str>, choices: &[T]) -> Result<Option<T>, Fault> {
    let Some(name) = name.filter(|name| !name.eq_ignore_ascii_case("default")) else {
        return Ok(None);
    };
    let found =
        choices.iter().copied().find(|choice| choice.to_string().eq_ignore_ascii_case(name));
    found.map(Some).ok_or_else(|| unknown(name, choices.iter().map(T::to_string)))
}

pub fn unknown(name: &str, known: impl Iterator<Item = String>) -> Fault {
    let known = std::iter::once("default".to_owned()).chain(known).unique().join(", ");
    Fault::bad_input(format!("there is no variant `{name}`; expected one of: {known}"))
}
