//! Export, and exporting again to the same place.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::notices::Occasion;
use super::{Dialog, Editor, FileKind};
use crate::edit::Revision;
use crate::format::export::{self, Clash, Format, Plan, Request};
use crate::format::{Disk, FileError, Receipt, absolute};
use crate::model::{Document, Id};

/// Where a document is exported to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportTarget {
    pub path: PathBuf,
    /// `None` for every level.
    pub level: Option<Id>,
    pub receipt: Receipt,
}

impl ExportTarget {
    fn plan(&self, document: &Document) -> Result<Plan, FileError> {
        export::plan(document, Request { target: &self.path, level: self.level, files: &Disk, receipt: &self.receipt })
    }
}

/// What the export dialog shows.
#[derive(Debug)]
pub struct ExportChoice {
    pub format: Format,
    pub level: Option<Id>,
    /// What such an export would bake and lose, once that is known.
    pub preview: Option<Result<Plan, String>>,
}

/// An export that is planned, or that waits for the user's leave to replace files.
#[derive(Clone, Debug)]
pub struct PendingExport {
    tab: Id,
    revision: Revision,
    target: ExportTarget,
    pub plan: Plan,
}

impl Editor {
    pub fn ask_how_to_export(&mut self) {
        let last = self.tab().export.as_ref();
        let format = last.and_then(|last| Format::of(&last.path)).unwrap_or(Format::TiledJson);
        let level = last.and_then(|last| last.level).map(|_| self.tab().level().id);
        let mut choice = ExportChoice { format, level, preview: None };
        self.preview_export(&mut choice);
        self.dialogs.push(Dialog::Export(Box::new(choice)));
    }

    /// Works out in the background what the choice would bake and lose.
    pub fn preview_export(&mut self, choice: &mut ExportChoice) {
        choice.preview = None;
        let (format, level, document) = (choice.format, choice.level, self.tab().document().clone());
        let target = ExportTarget { path: self.suggested_export(format, level), level, receipt: Receipt::default() };
        let plan = move || target.plan(&document).map_err(|error| error.problem);
        self.jobs.spawn("", plan, move |editor, plan| {
            if let Some(Dialog::Export(shown)) = editor.dialogs.last_mut()
                && (shown.format, shown.level) == (format, level)
            {
                shown.preview = Some(plan);
            }
        });
    }

    fn suggested_export(&self, format: Format, level: Option<Id>) -> PathBuf {
        let tab = self.tab();
        let last = tab.export.as_ref().map(|last| last.path.as_path());
        if let Some(last) = last.filter(|&last| Format::of(last) == Some(format) && level.is_none()) {
            return last.to_owned();
        }
        let name = level.and_then(|id| tab.document().levels.get(id)).map_or_else(|| tab.title(), |it| it.name.clone());
        let name = format!("{}.{}", export::safe_name(&name), format.extensions()[0]);
        absolute(&last.or(tab.path()).unwrap_or(Path::new("")).with_file_name(name))
    }

    pub fn ask_where_to_export(&mut self, &ExportChoice { format, level, .. }: &ExportChoice) {
        let (tab, suggested) = (self.tab().id, self.suggested_export(format, level));
        let kind = FileKind { name: format.name(), extensions: format.extensions() };
        let request = self.ask_for_files("Export To", kind, move |editor, chosen| {
            let mut path = absolute(&chosen);
            let lacks_extension = Format::of(&path).is_none();
            if lacks_extension {
                path.add_extension(format.extensions()[0]);
            }
            let receipt = editor.tab_with_id(tab).and_then(|tab| tab.export.clone()).map(|last| last.receipt);
            // The file dialog asks before replacing a file, but it has not seen the longer name.
            editor.export(tab, ExportTarget { path, level, receipt: receipt.unwrap_or_default() }, !lacks_extension);
        });
        request.folder = suggested.parent().map(Path::to_owned);
        request.new_name = suggested.file_name().map(|name| name.to_string_lossy().into_owned());
    }

    /// Exports as last time, or over the map that the document came from. With neither, asks.
    pub(super) fn export_again(&mut self) {
        // An export that is still being written has not left its receipt yet.
        self.wait_for_writes();
        let has_level =
            |last: &ExportTarget| last.level.is_none_or(|id| self.tab().document().levels.get(id).is_some());
        match self.tab().export.clone().filter(has_level) {
            Some(last) => self.export(self.tab().id, last, true),
            None => self.ask_how_to_export(),
        }
    }

    fn export(&mut self, id: Id, target: ExportTarget, may_replace: bool) {
        let Some(tab) = self.tab_with_id(id) else { return };
        tab.finish_gesture();
        let (document, revision) = (tab.document().clone(), tab.history().revision());
        self.run_export(id, move || {
            let mut plan = target.plan(&document)?;
            if !may_replace && !target.receipt.has(&target.path) && target.path.exists() {
                plan.clashes.push(Clash::InTheWay(target.path.clone()));
            }
            Ok(PendingExport { tab: id, revision, target, plan })
        });
    }

    /// Writes an export over the files that were in its way.
    pub fn export_anyway(&mut self, mut export: PendingExport) {
        export.plan.clashes.clear();
        self.run_export(export.tab, move || Ok(export));
    }

    fn run_export(&mut self, tab: Id, plan: impl FnOnce() -> Result<PendingExport, FileError> + Send + 'static) {
        let work = move || {
            let mut export = plan()?;
            if export.plan.clashes.is_empty() {
                export.plan.write(&mut export.target.receipt)?;
            }
            Ok::<_, FileError>(export)
        };
        self.jobs.spawn_write("Exporting", work, move |editor, outcome| match outcome {
            Ok(export) if export.plan.clashes.is_empty() => editor.exported(export),
            Ok(export) => editor.dialogs.push(Dialog::ExportClash(Box::new(export))),
            Err(error) => editor.notices.failure(tab, Occasion::Exporting, error),
        });
    }

    fn exported(&mut self, PendingExport { tab, revision, target, plan }: PendingExport) {
        self.notices.outdate(tab, Occasion::Exporting);
        let Some(tab) = self.tab_with_id(tab) else { return };
        let is_in_place = tab.file.is_none() && tab.imported_from.as_ref() == Some(&target.path);
        let is_whole = plan.keeps_everything() && (target.level.is_none() || tab.document().levels.len() == 1);
        if is_in_place && is_whole {
            tab.saved = Some(revision);
        }
        let name = target.path.file_name().unwrap_or_default().display();
        let others = plan.paths().count().saturating_sub(1);
        let mut text = match others {
            0 => format!("Exported {name}"),
            _ => format!("Exported {name} ({} files)", others + 1),
        };
        plan.remarks.iter().take(3).for_each(|remark| text += &format!("\nNote: {remark}."));
        let (file, id) = (tab.file.clone(), tab.id);
        tab.export = Some(target);
        if let Some(reason) = plan.lost.iter().chain(&plan.baked).next().filter(|_| is_in_place) {
            self.notices.refusal(format!("{text}\nIt does not hold everything ({reason}). Save to keep it all."));
        } else {
            self.notices.inform(text);
        }
        if let Some(file) = file {
            self.remember_export(id, &file);
        }
    }

    /// Keeps a tab's target for the next time that `file` is opened. It is in the user's settings, because in the
    /// document every export would be a change to commit.
    pub(super) fn remember_export(&mut self, tab: Id, file: &Path) {
        if let Some(target) = self.tab_with_id(tab).and_then(|tab| tab.export.clone()) {
            self.settings.exports.put(file, target);
        }
    }

    /// Where a document that has just been opened from `path` is exported to.
    pub(super) fn first_export_target(&self, path: &Path, receipt: Receipt) -> Option<ExportTarget> {
        if receipt.has(path) {
            return Format::of(path).map(|_| ExportTarget { path: path.to_owned(), level: None, receipt });
        }
        self.settings.exports.get(path)
    }
}
