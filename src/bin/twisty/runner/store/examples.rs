//! Storing, confirming and removing the examples of a puzzle's page.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::{Store, fill, is_vacant};
use crate::runner::inputs::Input;
use crate::runner::ledger::answers::{self, AnswerFile, fingerprint, tidy};
use crate::runner::ledger::guesses::GuessesFile;
use crate::runner::ledger::{answers_name, guesses_name};
use crate::runner::page::{Example, Page};
use crate::runner::views;
use crate::shell::exit::Fault;
use crate::shell::{files, paths};

fn answers_of(example: &Example) -> impl Iterator<Item = (u8, &str)> {
    (1..).zip(&example.answers).filter_map(|(part, answer)| Some((part, answer.as_deref()?)))
}

fn listed<'a>(answers: impl Iterator<Item = (u8, &'a str)>) -> String {
    format!(": {}", answers.map(|(part, answer)| format!("part{part} = {answer}")).join(", "))
}

impl Store<'_> {
    /// Stores a page's examples as unconfirmed. What the user wrote is never replaced.
    pub(super) fn take_examples(&self, page: &Page) -> Result<(), Fault> {
        let (discarded, existing) =
            (self.daily()?.ledger.guesses.discarded_examples, self.year.inputs.examples(self.day)?);
        let (mut firsts, mut seconds) = (0, 0);
        for example in &page.examples {
            let (count, stem, joint) = if example.answers[0].is_some() {
                (&mut firsts, "sample", "")
            } else {
                (&mut seconds, "part2", "-")
            };
            *count += 1;
            let name = if *count == 1 { stem.into() } else { format!("{stem}{joint}{count}") };
            if !discarded.contains(&fingerprint(&example.text)) {
                let same =
                    existing.iter().find(|it| it.has_text(&example.text)).map(|it| it.path.clone());
                self.take_example(
                    &same.unwrap_or_else(|| self.year.inputs.example_path(self.day, &name)),
                    example,
                )?;
            }
        }
        let stored = self.year.inputs.examples(self.day)?;
        for part in (1..=self.day.parts(self.year.number)).take(page.parts) {
            if !stored.iter().any(|example| example.has_answer(part)) {
                self.year.reporter.note(format!(
                    "no example of part {part} was stored; `twisty example {}` lists the page's blocks, and stores the one you pick", self.day
                ));
            }
        }
        Ok(())
    }

    fn take_example(&self, path: &Path, example: &Example) -> Result<(), Fault> {
        let is_fetched = fill(path, example.text.as_bytes())?;
        if is_fetched {
            self.report("fetched", path, Some(&format!("\n{}", views::excerpt(&example.text))));
        } else if tidy(&files::read(path)?) == tidy(&example.text) {
            self.report("kept", path, None);
        } else {
            // The page's answers are not the answers to the user's text.
            self.report("kept", path, Some(", which is not the page's example"));
            return Ok(());
        }
        let (path, mut added) = (answers_name(path), Vec::new());
        AnswerFile::update(&path, |file| {
            let differs = |(part, answer)| file.before.get(part).is_some_and(|own| own != answer);
            if !file.before.is_adjusted(&example.text) && !answers_of(example).any(differs) {
                added.extend(
                    answers_of(example).filter(|&(part, _)| file.before.get(part).is_none()),
                );
            }
            for &(part, answer) in &added {
                file.set_unconfirmed(part, answer, &example.text, is_fetched);
            }
        })?;
        let detail = (!added.is_empty()).then(|| listed(added.into_iter()));
        self.report(if detail.is_some() { "stored" } else { "kept" }, &path, detail.as_deref());
        Ok(())
    }

    /// Stores an example as the user's own. Without `force`, it replaces only what is unconfirmed.
    pub fn put_example(&self, name: &str, example: &Example, force: bool) -> Result<(), Fault> {
        let old = self
            .year
            .inputs
            .read(&self.year.inputs.example_path(self.day, name))
            .with_valid_ledger()?;
        let (answers, is_same_text) = (&old.ledger.answers, old.has_text(&example.text));
        let loses_own_work = if is_same_text || is_vacant(&old.path) {
            let is_own = |part| !old.is_unconfirmed(part);
            answers_of(example)
                .any(|(part, new)| is_own(part) && answers.get(part).is_some_and(|it| it != new))
        } else {
            !answers.is_wholly_unconfirmed(old.text.as_deref().unwrap_or_default())
        };
        if loses_own_work && !force {
            let cause = "this example is your own; pick another --name, or replace it with --force";
            return Err(files::fault(&old.path, cause));
        }
        self.keep_out_of_git()?;
        // The same answer on another text was the page's answer paired with the wrong block.
        for other in self
            .year
            .inputs
            .examples(self.day)?
            .iter()
            .filter(|it| it.path != old.path && !it.has_text(&example.text))
        {
            for (part, _) in
                answers_of(example).filter(|&(part, it)| other.ledger.expected(part) == Some(it))
            {
                self.discard_unconfirmed(
                    other,
                    part,
                    "its answer belongs to the block that you picked",
                )?;
            }
        }
        let replaced = old.text.as_ref().ok().filter(|_| !is_same_text);
        if let Some(text) = replaced {
            self.remember_discarded(text)?;
        }
        if !is_same_text && !files::create(&old.path, example.text.as_bytes())? {
            files::replace(&old.path, example.text.as_bytes())?;
        }
        self.year.reporter.file(
            "stored",
            &old.path,
            &format!("\n{}", views::excerpt(&example.text)),
        );
        AnswerFile::update(&answers_name(&old.path), |file| {
            if replaced.is_some() {
                file.forget_input();
            }
            answers_of(example).for_each(|(part, answer)| file.set(part, answer));
        })?;
        if answers_of(example).next().is_none() {
            let file = paths::name(&answers_name(&old.path));
            self.year.reporter.note(format!(
                "it has no new answer; give --part1 or --part2, or put one in {file}"
            ));
            return Ok(());
        }
        self.year.reporter.file("stored", &answers_name(&old.path), &listed(answers_of(example)));
        Ok(())
    }

    /// Decides an unconfirmed example, by whether it was passed by a solver whose answer the site
    /// has accepted.
    pub fn settle_example(&self, example: &Input, part: u8, has_passed: bool) -> Result<(), Fault> {
        // The user may have edited it since it was run.
        let example = Input::named(&example.path, files::read);
        if !has_passed {
            return self.discard_unconfirmed(
                &example,
                part,
                "the solver that the site agrees with fails it",
            );
        }
        AnswerFile::update(&answers_name(&example.path), |file| file.confirm(part)).map(drop)
    }

    /// Removes a part's answer if it is unconfirmed, and the whole example if nothing in it is the user's.
    fn discard_unconfirmed(&self, example: &Input, part: u8, reason: &str) -> Result<(), Fault> {
        let (true, Ok(text)) = (example.is_unconfirmed(part), &example.text) else { return Ok(()) };
        self.remember_discarded(text)?;
        let (answers, file) = (&example.ledger.answers, answers_name(&example.path));
        AnswerFile::update(&file, |file| {
            file.remove(part);
        })?;
        if answers.is_wholly_unconfirmed(text)
            && ["", answers::BLANK.trim()].contains(&files::read(&file)?.trim())
        {
            for path in [&file, &example.path] {
                fs::remove_file(path).map_err(|error| files::cannot_write(path, &error))?;
            }
        }
        self.year.reporter.note(format!(
            "removed the unconfirmed example of part {part} in {}: {reason}",
            paths::name(&example.path)
        ));
        Ok(())
    }

    fn remember_discarded(&self, text: &str) -> Result<(), Fault> {
        let path = guesses_name(&self.daily_path());
        GuessesFile::update(&path, |file| file.discard_example(&fingerprint(text)))
    }
}
