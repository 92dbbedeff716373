//! The `--rules` flag.

use twisty_grids::flow::Rules;

#[derive(Clone, Copy, clap::Args)]
pub struct RulesFlag {
    /// Flow Free rules for every board: hex, bridges, numberlink or wrap
    #[arg(long, value_name = "WORD,WORD", value_parser = words)]
    rules: Option<Rules>,
}

impl RulesFlag {
    pub fn get(self) -> Rules {
        self.rules.unwrap_or_default()
    }
}

/// Replaces the library's error, whose line and column mean nothing for a flag.
fn words(text: &str) -> Result<Rules, &'static str> {
    text.parse().map_err(|_| "expected hex, bridges, numberlink or wrap, with commas between")
}
