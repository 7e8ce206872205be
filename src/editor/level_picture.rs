//! Exporting a level as the picture that `tilewright render` makes of it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Editor, FileKind};
use crate::format::export::safe_name;
use crate::format::{FileError, write_atomically};
use crate::model::{Document, Level};
use crate::render::{Options, PngError, Renderer, picture_bounds};

const PNG: FileKind = FileKind { name: "PNG pictures", extensions: &["png"] };

impl Editor {
    pub(super) fn ask_to_export_picture(&mut self) {
        let (document, level) = (self.tab().document().clone(), Level::clone(self.tab().level()));
        let name = if document.levels.len() > 1 { level.name.clone() } else { self.tab().title() };
        let export = move |editor: &mut Self, path| editor.export_picture(document.clone(), level.clone(), path);
        self.ask_for_files("Export Picture", PNG, export).new_name = Some(safe_name(&name) + ".png");
    }

    fn export_picture(&mut self, document: Document, level: Level, mut path: PathBuf) {
        // The file dialog asks before replacing a file, but it has not seen the longer name.
        if !PNG.matches(&path) && path.add_extension("png") && path.exists() {
            return self.notices.error(FileError::new(&path, "it is there already; give its whole name to replace it"));
        }
        self.jobs.spawn_long_write(
            "Exporting the picture",
            move |is_cancelled| write(&document, &level, &path, is_cancelled).map(|()| path),
            |editor, written| match written {
                Ok(path) => editor.notices.inform(format!("Exported {}", path.display())),
                Err(error) => editor.notices.error(error),
            },
        );
    }
}

fn write(document: &Document, level: &Level, path: &Path, is_cancelled: &dyn Fn() -> bool) -> Result<(), FileError> {
    write_atomically(path, |out| {
        let (area, out) = (picture_bounds(document, level), UntilCancelled { out, is_cancelled });
        Renderer::default().write_png(document, level, area, 1.0, &Options::default(), out).map_err(|error| match error
        {
            PngError::TooLarge(..) => io::Error::other(format!("{error}, with `tilewright render`")),
            PngError::Io(error) => error,
        })
    })
}

struct UntilCancelled<'a> {
    out: &'a mut dyn Write,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Write for UntilCancelled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_cancelled)() { Err(io::Error::other("it was cancelled")) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
