use std::fmt::Display;
use std::path::Path;
use std::time::{Duration, Instant};

use super::actions::Action;
use crate::model::Id;

const MOST_SHOWN: usize = 4;
const BRIEF: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Information,
    Warning,
    Error,
}

/// What was being done with a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Occasion {
    Opening,
    Saving,
    Exporting,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub severity: Severity,
    pub text: String,
    /// `None` where it stays until it is dismissed.
    pub expires: Option<Instant>,
    /// What the user can do about it.
    pub remedy: Option<&'static Action>,
    /// It goes with that tab, or when the same is done again.
    about: Option<(Id, Occasion)>,
}

/// Messages for the user, oldest first.
#[derive(Debug, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn inform(&mut self, text: impl Display) {
        self.add(Severity::Information, text, Some(BRIEF));
    }

    /// Why something that the user just tried was not done.
    pub fn refusal(&mut self, text: impl Display) {
        self.add(Severity::Warning, sentence(text), Some(BRIEF * 2));
    }

    /// One notice for the whole list.
    pub fn warnings(&mut self, warnings: &[String]) {
        const LISTED: usize = 6;
        let mut lines: Vec<_> = warnings.iter().take(LISTED).cloned().collect();
        if warnings.len() > LISTED {
            lines.push(format!("and {} more", warnings.len() - LISTED));
        }
        if !lines.is_empty() {
            self.add(Severity::Warning, lines.join("\n"), None);
        }
    }

    /// Gives the latest notice a button.
    pub fn offer(&mut self, remedy: &'static Action) {
        if let Some(notice) = self.0.last_mut() {
            notice.remedy = Some(remedy);
        }
    }

    /// The warnings of a file that has just been read into a tab. Its name is said once.
    pub(super) fn warnings_of(&mut self, tab: Id, file: &Path, warnings: &[String]) {
        self.outdate(tab, Occasion::Opening);
        if !warnings.is_empty() {
            let (prefix, name) = (format!("{}: ", file.display()), file.file_name().unwrap_or_default().display());
            let lines = warnings.iter().map(|it| sentence(it.strip_prefix(&prefix).unwrap_or(it)));
            self.warnings(&Vec::from_iter([format!("In {name}:")].into_iter().chain(lines)));
            self.pin(tab, Occasion::Opening);
        }
    }

    /// An error that stays until [`Self::outdate`].
    pub(super) fn failure(&mut self, tab: Id, occasion: Occasion, text: impl Display) {
        self.outdate(tab, occasion);
        self.error(text);
        self.pin(tab, occasion);
    }

    fn pin(&mut self, tab: Id, occasion: Occasion) {
        self.0.last_mut().into_iter().for_each(|notice| notice.about = Some((tab, occasion)));
    }

    pub(super) fn outdate(&mut self, tab: Id, occasion: Occasion) {
        self.0.retain(|notice| notice.about != Some((tab, occasion)));
    }

    pub(super) fn forget_tab(&mut self, tab: Id) {
        self.0.retain(|notice| notice.about.is_none_or(|(about, _)| about != tab));
    }

    pub fn error(&mut self, text: impl Display) {
        self.add(Severity::Error, text, None);
    }

    fn add(&mut self, severity: Severity, text: impl Display, lasts: Option<Duration>) {
        let text = text.to_string();
        self.dismiss(&text);
        if self.0.len() == MOST_SHOWN {
            self.0.remove(self.0.iter().position(|notice| notice.expires.is_some()).unwrap_or(0));
        }
        self.0.push(Notice {
            severity,
            text,
            expires: lasts.map(|lasts| Instant::now() + lasts),
            remedy: None,
            about: None,
        });
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Dismisses those that offer this remedy, once it has been taken.
    pub(super) fn withdraw(&mut self, remedy: &Action) {
        self.0.retain(|notice| notice.remedy.is_none_or(|offered| offered.id != remedy.id));
    }

    pub fn current(&self) -> impl Iterator<Item = &Notice> {
        self.0.iter().filter(|notice| notice.expires.is_none_or(|expires| expires > Instant::now()))
    }
}

/// A reason with a capital first letter, unless it begins with a name or a path, which stay as they are.
pub fn sentence(reason: impl Display) -> String {
    let mut text = reason.to_string();
    if text
        .split([' ', ','])
        .next()
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_lowercase()))
    {
        text[..1].make_ascii_uppercase();
    }
    text
}
