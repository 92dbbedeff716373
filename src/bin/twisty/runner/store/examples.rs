//! Storing a puzzle's page, and storing, confirming and removing its examples.

use std::path::Path;

use itertools::Itertools;

use super::{Store, by_part, fill};
use crate::runner::inputs::{Input, is_vacant};
use crate::runner::ledger::answers::{self, AnswerFile, fingerprint, tidy};
use crate::runner::ledger::guesses::GuessesFile;
use crate::runner::ledger::{answers_name, guesses_name};
use crate::runner::page::{Example, Page};
use crate::runner::views;
use crate::runner::year::Year;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

fn excerpt(example: &Example) -> String {
    format!("\n{}", views::excerpt(&example.text))
}

impl Store<'_> {
    /// Saves a page's text, and stores its examples as unconfirmed. What the user wrote is never
    /// replaced.
    pub(super) fn take_puzzle(&self, page: &Page) -> Result<(), Fault> {
        self.keep_out_of_git()?;
        let (Year { inputs, reporter, number, .. }, day) = (self.year, self.day);
        let path = inputs.page_path(day);
        let is_new = inputs.page(day).ok().flatten().is_none_or(|old| old.is_outdated_by(page));
        if is_new {
            files::put(&path, page.articles_html.as_bytes())?;
        }
        self.report(if is_new { "fetched" } else { "kept" }, &path, is_new.then_some(""));

        let (guesses, existing) = (self.daily()?.ledger.guesses, inputs.examples(day)?);
        let mut counts = [0, 0];
        for example in &page.examples {
            let kind = usize::from(example.answers[0].is_none());
            counts[kind] += 1;
            let name = match counts[kind] {
                1 => ["sample", "part2"][kind].into(),
                count => format!("{}{count}", ["sample", "part2-"][kind]),
            };
            let same = existing.iter().find(|it| it.has_text(&example.text));
            let path = same.map_or(inputs.example_path(day, &name), |it| it.path.clone());
            if !guesses.discarded_examples.contains(&fingerprint(&example.text)) {
                self.take_example(&path, example)?;
            }
        }
        let stored = inputs.examples(day)?;
        let lacks_example = |&part: &u8| !stored.iter().any(|example| example.has_answer(part));
        for part in (1..=day.parts(*number)).take(page.parts).filter(lacks_example) {
            let advice = format!("`twisty example {day}` lists the page's blocks, and stores one");
            reporter.note(format!("no example of part {part} was stored; {advice}"));
        }
        Ok(())
    }

    fn take_example(&self, path: &Path, example: &Example) -> Result<(), Fault> {
        let is_fetched = fill(path, example.text.as_bytes())?;
        if is_fetched {
            self.report("fetched", path, Some(&excerpt(example)));
        } else if tidy(&files::read(path)?) == tidy(&example.text) {
            self.report("kept", path, None);
        } else {
            // The page's answers are not the answers to the user's text.
            self.report("kept", path, Some(", which is not the page's example"));
            return Ok(());
        }
        let (path, mut added) = (answers_name(path), by_part(&example.answers).collect_vec());
        AnswerFile::update(&path, |file| {
            let differs =
                |&(part, answer): &_| file.before.get(part).is_some_and(|it| it != answer);
            let is_corrected = file.before.is_adjusted(&example.text) || added.iter().any(differs);
            added.retain(|&(part, _)| !is_corrected && file.before.get(part).is_none());
            for &(part, answer) in &added {
                file.set_unconfirmed(part, answer, &example.text, is_fetched);
            }
        })?;
        self.report_answers(&path, &added);
        Ok(())
    }

    /// Stores an example as the user's own, with variables for its solver. Without `force`, it
    /// replaces only a text and answers that are unconfirmed.
    pub fn put_example(
        &self,
        name: &str,
        example: &Example,
        env: &[(String, String)],
        force: bool,
    ) -> Result<(), Fault> {
        let (Year { inputs, reporter, .. }, new) =
            (self.year, by_part(&example.answers).collect_vec());
        let old = inputs.read(&inputs.example_path(self.day, name)).with_valid_ledger()?;
        let (answers, is_same_text) = (&old.ledger.answers, old.has_text(&example.text));
        let is_lost = |&(part, new): &_| {
            !old.is_unconfirmed(part) && answers.get(part).is_some_and(|it| it != new)
        };
        let keeps_text = is_same_text || is_vacant(&old.path);
        if !force && if keeps_text { new.iter().any(is_lost) } else { !old.is_wholly_unconfirmed() }
        {
            let cause = "this example is your own; pick another --name, or replace it with --force";
            return Err(files::fault(&old.path, cause));
        }
        // The same answer on another text was the page's answer paired with the wrong block.
        for (other, &(part, answer)) in inputs.examples(self.day)?.iter().cartesian_product(&new) {
            let is_another = other.path != old.path && !other.has_text(&example.text);
            if is_another && other.ledger.expected(part) == Some(answer) {
                self.discard(other, part, "its answer belongs to the block that you picked")?;
            }
        }
        let replaced = old.text.as_ref().ok().filter(|_| !is_same_text);
        replaced.map(|text| self.remember_discarded(text)).transpose()?;
        if !is_same_text {
            files::put(&old.path, example.text.as_bytes())?;
            reporter.file("stored", &old.path, &excerpt(example));
        }
        let path = answers_name(&old.path);
        AnswerFile::update(&path, |file| {
            replaced.inspect(|_| file.forget_input());
            by_part(&example.answers).for_each(|(part, answer)| file.set(part, answer));
            for (name, value) in env {
                file.set_variable(name, value);
            }
        })?;
        self.report_answers(&path, &new);
        if !env.is_empty() {
            let list = env.iter().map(|(name, value)| format!("env.{name} = {value}")).join(", ");
            reporter.file("stored", &path, &format!(": {list}"));
        } else if new.is_empty() {
            let advice = format!("give --part1 or --part2, or put one in {}", paths::name(&path));
            reporter.note(format!("it has no new answer; {advice}"));
        }
        Ok(())
    }

    /// Decides an unconfirmed example, by whether it was passed by a solver whose answer the site
    /// has accepted.
    pub fn settle_example(&self, example: &Input, part: u8, has_passed: bool) -> Result<(), Fault> {
        // The user may have edited it since it was run.
        let example = Input::named(&example.path, files::read);
        if !has_passed {
            return self.discard(&example, part, "the solver that the site agrees with fails it");
        }
        AnswerFile::update(&answers_name(&example.path), |file| file.confirm(part)).map(drop)
    }

    /// Removes a part's answer if it is unconfirmed, and the whole example if nothing in it is the user's.
    fn discard(&self, example: &Input, part: u8, reason: &str) -> Result<(), Fault> {
        let (true, Ok(text)) = (example.is_unconfirmed(part), &example.text) else { return Ok(()) };
        self.remember_discarded(text)?;
        let file = answers_name(&example.path);
        AnswerFile::update(&file, |file| file.remove(part))?;
        let is_templates = |line: &str| line.is_empty() || answers::BLANK.lines().contains(&line);
        let is_blank = files::read(&file)?.lines().map(str::trim).all(is_templates);
        if is_blank && example.is_wholly_unconfirmed() {
            for path in [&file, &example.path] {
                files::remove(path)?;
            }
        }
        let place = format!("part {part} in {}", paths::name(&example.path));
        self.year.reporter.note(format!("removed the unconfirmed example of {place}: {reason}"));
        Ok(())
    }

    fn remember_discarded(&self, text: &str) -> Result<(), Fault> {
        let path = guesses_name(&self.daily_path());
        GuessesFile::update(&path, |file| file.discard_example(&fingerprint(text)))
    }
}
