//! A temporary folder: its files, the maps in it, and the program run there.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value as Json;
use tilewright::art::{self, Pixmap};
use tilewright::format::export::{self, Plan, Request};
use tilewright::format::{self, Disk, Opened, Receipt, native};
use tilewright::model::Document;

use super::documents::script_of;
use super::drawn_map::{self, assert_drawing};
use super::pictures::png;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tilewright");
/// The map of a test that has only one.
pub const MAP: &str = "map.tw.json";

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

/// Its files.
impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the picture that [`super::foreign::TILESET`] names.
    pub fn with_sheet() -> Self {
        let folder = Self::new();
        folder.write("sheet.png", png(32, 16));
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    /// Like [`Self::path`], with the folders on the way made.
    pub fn place_for(&self, name: &str) -> PathBuf {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.path(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        self.file(name, contents);
        self
    }

    /// Writes a file, and returns its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.place_for(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Json {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Pixmap {
        art::decode(&fs::read(self.path(name)).unwrap(), None).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        format::Files::list(&Disk, &self.path(folder)).into_iter().map(|name| name.into_string().unwrap()).collect()
    }
}

/// Its maps, through the library.
impl Folder {
    #[track_caller]
    pub fn open(&self, name: &str) -> Opened {
        format::open(self.path(name)).unwrap()
    }

    /// Writes a file and opens it by way of our own format, which must lose nothing.
    #[track_caller]
    pub fn import(&self, name: &str, contents: impl AsRef<[u8]>) -> Document {
        let imported = self.write(name, contents).open(name).document;
        native::save(&imported, &self.path("saved.tw.json")).unwrap();
        self.open("saved.tw.json").document
    }

    #[track_caller]
    pub fn refusal(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let message = format::open(self.file(name, contents)).unwrap_err().to_string();
        message.replace(&format!("{}/", self.root().display()), "")
    }

    #[track_caller]
    pub fn plan(&self, document: &Document, name: &str) -> Plan {
        let request =
            Request { target: &self.place_for(name), level: None, files: &Disk, receipt: &Receipt::default() };
        export::plan(document, request).unwrap()
    }

    #[track_caller]
    pub fn export(&self, document: &Document, name: &str) -> Plan {
        let plan = self.plan(document, name);
        assert_eq!(plan.clashes, []);
        plan.write(&mut Receipt::default()).unwrap();
        plan
    }

    #[track_caller]
    pub fn there_and_back(&self, document: &Document, name: &str) -> Document {
        self.export(document, name);
        self.open(name).document
    }

    pub fn write_map(&self, drawing: &str) {
        native::save(&drawn_map::document(drawing), &self.path(MAP)).unwrap();
    }

    #[track_caller]
    pub fn assert_map(&self, drawing: &str) {
        assert_drawing(format::open(self.path(MAP)).unwrap().document.levels.first().unwrap(), drawing);
    }
}

/// The program, with this folder for its home and no display.
impl Folder {
    pub fn command(&self) -> Command {
        let mut program = Command::new(PROGRAM);
        program.current_dir(self.root()).env("HOME", self.root());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            program.env_remove(name);
        }
        program
    }

    pub fn try_run(&self, arguments: &str, input: &str) -> Ran {
        let mut program = self.command();
        program.args(arguments.split(' '));
        let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        let [out, errors] = [ended.stdout, ended.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: ended.status.code().unwrap(), out, errors }
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> String {
        let ran = self.try_run(arguments, "");
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    }

    /// Runs lines on [`MAP`] in place, and returns the answers.
    #[track_caller]
    pub fn script(&self, lines: &[Json]) -> Vec<Json> {
        self.write("script.jsonl", script_of(lines));
        let out = self.run("run map.tw.json script.jsonl -o map.tw.json");
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
