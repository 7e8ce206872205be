//! What the installed program gives by itself, with no checkout beside it.

use std::fs;

use tilewright::app::APP_ID;
use tilewright::art::decode;
use tilewright::edit::templates::SAMPLES;
use tilewright::geom::Size;

use crate::support::{Folder, PROGRAM};

#[test]
fn each_sample_can_be_written_out() {
    let folder = Folder::new();
    for sample in SAMPLES {
        folder.run(&format!("new {0}.tw.json --sample {0}", sample.name));
        let written = tilewright::format::open(folder.path(&format!("{}.tw.json", sample.name))).unwrap().document;
        assert!(written.levels == sample.document().unwrap().levels, "{}", sample.name);
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().run(&format!("completions {shell}"));
        assert!(
            ["tilewright", "convert", "template", "no-objects"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn the_desktop_entry_names_the_window_the_icon_and_the_file_types_that_come_with_it() {
    let folder = Folder::new();
    let written = folder.run("desktop --into share");
    let entry = folder.read(&format!("share/applications/{APP_ID}.desktop"));
    let field = |key: &str| entry.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('=')).unwrap();
    assert_eq!([field("StartupWMClass"), field("Exec")], [APP_ID, "tilewright %F"]);
    let icon = fs::read(folder.path(&format!("share/icons/hicolor/128x128/apps/{}.png", field("Icon")))).unwrap();
    assert_eq!(decode(&icon, None).unwrap().size, Size::square(128));
    let types = folder.read("share/mime/packages/tilewright.xml");
    assert!(
        field("MimeType").split_terminator(';').all(|name| types.contains(&format!("<mime-type type=\"{name}\">")))
    );

    folder.write("share/applications/other.desktop", "");
    assert_eq!(folder.run("desktop --into share --remove"), written.replace("wrote ", "removed "));
    assert_eq!(fs::read_dir(folder.path("share/applications")).unwrap().count(), 1);
    assert_eq!(folder.run("desktop --into share --remove"), "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_users_own_entry_starts_the_program_where_it_is_whatever_its_folder_is_called() {
    let folder = Folder::new();
    let odd = tempfile::Builder::new().prefix("100% $ure ").tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = odd.path().join("tilewright");
    fs::hard_link(PROGRAM, &program).unwrap();
    let ran = std::process::Command::new(&program).arg("desktop").env_clear().env("HOME", folder.root()).output();
    assert!(ran.unwrap().status.success());
    let expected = program.canonicalize().unwrap().to_str().unwrap().replace('%', "%%").replace('$', r"\\$");
    assert!(
        folder.read(".local/share/applications/tilewright.desktop").contains(&format!("\nExec=\"{expected}\" %F\n"))
    );
}
