//! Day 14, Flow Free.

pub mod commands;
mod editor;
mod hint;
pub mod judge;
pub mod picture;
pub mod rules;
mod screenshot;
pub mod source;
