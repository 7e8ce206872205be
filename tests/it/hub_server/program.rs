//! `tilewright serve` and `tilewright admin`, as processes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;

use tilewright::hub::protocol::{About, Item, Page};
use tilewright::hub::server::{Options, records};

use super::{Caller, Hub, PASSWORD, map, sha256, stored_files, texture};
use crate::support::{Folder, PROGRAM, eventually, in_project};

/// Dropping it kills it outright.
struct Serving(Child, Caller);

fn serve(data: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data).args(options);
    command
}

impl Serving {
    fn start(data: &Path, options: &[&str]) -> Self {
        let mut child = serve(data, options).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self(child, Caller::of(line.strip_prefix("listening on http://").unwrap().parse().unwrap()))
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Three users upload without a pause, and the hub is killed once it has answered `least` times.
fn answered_until_killed(serving: Serving, round: usize, least: usize) -> Vec<Item> {
    let (sender, answers) = channel();
    for name in ["a", "b", "c"].map(|name| format!("{name}{round}")) {
        let (user, sender) = (serving.1.register(&name), sender.clone());
        let upload = move |number| serde_json::to_vec(&texture(&format!("{name} {number}"), true)).unwrap();
        let mut sent = (0..).map_while(move |number| user.try_send("POST /api/items", &upload(number)).ok());
        std::thread::spawn(move || sent.try_for_each(|answer| sender.send(answer)));
    }
    drop(sender);
    let mut items = Vec::from_iter(answers.iter().take(least).map(|answer| answer.json()));
    assert_eq!(items.len(), least, "the hub stopped answering");
    drop(serving);
    // Its port may go to another test's hub, which knows none of these users.
    items.extend(answers.iter().take_while(|answer| answer.status != 401).map(|answer| answer.json::<Item>()));
    items
}

#[test]
fn every_upload_that_was_answered_survives_a_kill() {
    let data = Folder::new();
    let rounds = (0..3).flat_map(|round| answered_until_killed(Serving::start(data.root(), &[]), round, 8));
    let answered = Vec::from_iter(rounds);
    let hash = &answered[0].sha256;
    data.write(&format!("files/{}/{hash}#9", &hash[..2]), "half written");
    // A child that the killed hub was just starting holds its lock for a moment longer.
    let lock = fs::File::open(data.path("files.lock")).unwrap();
    lock.lock_shared().unwrap();
    let serving = Serving::start(data.root(), &[]);
    let listed = serving.1.ask("GET /api/items?limit=200").json::<Page>().items;
    assert!(answered.iter().all(|item| listed.contains(item)));
    drop(lock);
    let mut used = std::collections::BTreeSet::new();
    for item in &listed {
        assert_eq!(sha256(&serving.1.get(item, "/file").body), item.sha256);
        used.extend([item.sha256.clone(), sha256(&serving.1.get(item, "/thumbnail").body)]);
    }
    eventually(|| stored_files(data.root()) == used);
}

#[test]
#[cfg(unix)]
fn it_listens_on_loopback_keeps_its_folder_private_and_stops_cleanly_when_told() {
    use std::os::unix::fs::PermissionsExt;

    let (folder, options) = (Folder::new(), ["--upload-limit", "2", "--title", "Guild"]);
    assert!(Options::new(folder.path("hub")).listen.ip().is_loopback());
    let mut serving = Serving::start(&folder.path("hub"), &options);
    assert_eq!(serving.1.ask("GET /api").json::<About>().upload_bytes, 2_000_000);
    assert!(serving.1.ask("GET /").text().contains("Guild"));
    serving.1.register("ana").upload(&map("Cave", false));
    let inside = fs::read_dir(folder.path("hub")).unwrap().map(|entry| entry.unwrap().path());
    for path in inside.chain([folder.path("hub")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
    let taken = folder.try_run(&format!("serve --data other --listen {}", serving.1.address), "");
    assert!(taken.status == 2 && taken.errors.contains("cannot listen on"), "{taken:?}");
    rustix::process::kill_process(rustix::process::Pid::from_child(&serving.0), rustix::process::Signal::TERM).unwrap();
    assert!(serving.0.wait().unwrap().success());
}

#[test]
fn the_operators_commands_work_on_a_running_hub() {
    let folder = Folder::new();
    assert!(folder.try_run("admin --data hub accounts", "").errors.contains("there is no hub here"));
    let serving = Serving::start(&folder.path("hub"), &[]);
    let admin = |order: &str| folder.run(&format!("admin --data hub {order}"));
    admin("registration closed");
    assert!(!serving.1.ask("GET /api").json::<About>().registration_open);
    let ana = serving.1.in_session(serving.1.sign_in("ana", admin("add-account ana").trim()));
    let (moss, sand) = (ana.upload(&texture("Moss", true)), ana.upload(&texture("Sand", false)));
    admin(&format!("official {}", moss.id));
    let uploads = format!("{}\ttexture\tprivate\t2 KB\tSand\n{}\ttexture\tofficial\t2 KB\tMoss\n", sand.id, moss.id);
    assert_eq!((admin("uploads ana"), admin("accounts")), (uploads, "ana\t2\t3 KB\n".into()));
    admin(&format!("official --off {}", moss.id));
    admin(&format!("remove {}", sand.id));
    assert_eq!((ana.names("scope=own"), serving.1.names("scope=library").len()), (vec!["Moss".into()], 0));
    assert_eq!(serving.1.sign_in("ana", admin("reset-password ana").trim()).status, 201);
    admin("remove-account ana");
    assert!(folder.try_run("admin --data hub uploads ana", "").errors.contains("no account named \"ana\""));
}

#[test]
fn a_backup_of_a_running_hub_is_a_whole_hub_and_a_damaged_file_fails_it() {
    let (folder, upload) = (Folder::new(), map("Cave", false));
    let serving = Serving::start(&folder.path("hub"), &[]);
    let ana = serving.1.register("ana");
    let cave = ana.upload(&upload);
    folder.run("admin --data hub backup copy");
    assert!(folder.try_run("admin --data hub backup copy", "").errors.contains("exists already"));

    folder.write(&format!("hub/files/{}/{}", &cave.sha256[..2], cave.sha256), "rotten");
    assert!(folder.try_run("admin --data hub backup later", "").errors.contains("is damaged"));
    assert!(!folder.path("later").exists() && !folder.path("later.unfinished").exists());

    let restored = Serving::start(&folder.path("copy"), &[]);
    let ana = Caller { address: restored.1.address, ..ana };
    assert_eq!(
        (ana.names("scope=own&text=ca"), &*ana.get(&cave, "/file").body),
        (vec!["Cave".into()], &*upload.file.0)
    );
}

#[test]
fn it_refuses_to_start_on_records_that_are_newer_or_have_lost_their_files() {
    let hub = Hub::new();
    hub.user("ana").upload(&texture("Moss", true));
    let Hub { server, data } = hub;
    drop(server);
    let complaint = || String::from_utf8(serve(data.root(), &[]).output().unwrap().stderr).unwrap();
    fs::remove_dir_all(data.path("files")).unwrap();
    assert!(complaint().contains("give the same --s3 as before"));
    records::open(data.root()).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
    assert!(complaint().contains("a newer Tilewright"));
}

#[test]
fn a_bucket_is_refused_unless_its_keys_are_given() {
    // No keys would mean looking for them elsewhere, so this stops at reading the option, where nothing connects.
    let folder = Folder::new();
    folder.write("hub", "a file, so that no hub could start here and open a store");
    let mut command = serve(&folder.path("hub"), &["--s3", "s3://bucket"]);
    let ended = command.env_remove("AWS_ACCESS_KEY_ID").env_remove("AWS_SECRET_ACCESS_KEY").output().unwrap();
    assert!(String::from_utf8(ended.stderr).unwrap().contains("set AWS_ACCESS_KEY_ID"));
}

/// The fixture is a data folder that the first version wrote. It is never made again.
#[test]
fn a_hub_of_the_first_version_opens_with_everything_in_it() {
    let (data, fixture) = (Folder::new(), in_project("tests/hub-1"));
    let mut packed = flate2::read::GzDecoder::new(fs::File::open(fixture.join("hub.sqlite.gz")).unwrap());
    std::io::copy(&mut packed, &mut fs::File::create(data.path("hub.sqlite")).unwrap()).unwrap();
    for name in stored_files(&fixture) {
        let path = Path::new("files").join(&name[..2]).join(&name);
        fs::create_dir_all(data.root().join(&path).parent().unwrap()).unwrap();
        fs::copy(fixture.join(&path), data.root().join(&path)).unwrap();
    }
    let hub = Hub::in_folder(data, |_| {});
    let reader = hub.stranger().in_session(hub.stranger().sign_in("reader", PASSWORD));
    let library = reader.ask("GET /api/items?scope=library").json::<Page>().items;
    let facts = library.iter().map(|it| (&*it.details.name, &*it.details.licence, it.official, it.added));
    assert_eq!(Vec::from_iter(facts), [("Withdrawn bush", "CC-BY-4.0", false, true), ("Rock", "CC0-1.0", true, false)]);
    assert!(library.iter().all(|item| sha256(&reader.get(item, "/file").body) == item.sha256));
    for sort in ["recent", "popular", "size"] {
        assert_eq!(
            reader.names(&format!("text=ro&tag=grey&category=nature&author=author&kind=sprite&sort={sort}")),
            ["Rock"]
        );
    }
    let moss = reader.upload(&texture("Moss", true));
    assert_eq!(reader.names(""), [&moss.details.name, "Rock"]);
}
