//! Day 14, Flow Free.

pub mod commands;
mod editor;
pub mod judge;
pub mod picture;
pub mod rules;
