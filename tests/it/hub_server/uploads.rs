use std::sync::Arc;
use std::time::Duration;

use tilewright::art::{self, Pixmap};
use tilewright::edit::merge::merge;
use tilewright::geom::Size;
use tilewright::hub::Definition;
use tilewright::hub::protocol::{Item, Kind, Upload};
use tilewright::hub::server::Inspector;
use tilewright::model::Image;
use tilewright::render::Renderer;

use super::{Answer, Hub, map, picture, sha256, texture, upload_of};
use crate::support::documents::bytes;
use crate::support::drawn_map::{self, document};
use crate::support::pictures::sheet_png;
use crate::support::{PROGRAM, eventually};

fn pixels(answer: &Answer) -> Pixmap {
    assert_eq!(answer.header("content-type"), "image/png");
    art::decode(&answer.body, None).unwrap()
}

fn inspector() -> Inspector {
    Inspector::new(PROGRAM)
}

#[test]
fn an_asset_comes_back_as_it_went_with_a_thumbnail() {
    let hub = Hub::with(|options| options.inspector = Some(inspector()));
    let (user, mut upload) = (hub.user("ana"), upload_of(Kind::Tileset, " Höhle/\"1\" ", false, sheet_png(20, 5)));
    user.offer(&upload).assert_refused(400, "tile_size");
    upload.definition.tile_size = Some(Size::square(16));
    upload.details.tags = ["dark", " ", "Dark", "wet "].map(String::from).into();
    let item = user.upload(&upload);
    assert_eq!((&*item.details.name, item.details.tags.join(",")), ("Höhle/\"1\"", "dark,wet".into()));
    assert_eq!((item.width, item.height, &item.sha256), (320, 80, &sha256(&upload.file.0)));
    assert_eq!(user.get(&item, "/definition").json::<Definition>(), upload.definition);

    let file = user.get(&item, "/file");
    assert_eq!(*file.body, *upload.file.0);
    assert_eq!(file.header("x-content-type-options"), "nosniff");
    assert!(
        file.header("content-disposition")
            .starts_with("attachment; filename=\"H-hle--1-.png\"; filename*=UTF-8''%48%C3%B6")
    );
    assert_eq!(pixels(&user.get(&item, "/thumbnail")), pixels(&file).resized(Size::new(160, 40)));

    let line = user.upload(&upload_of(Kind::Sprite, "Line", false, Pixmap::new(Size::new(1, 4000)).to_png()));
    assert_eq!(pixels(&user.get(&line, "/thumbnail")).size, Size::new(1, 160));
}

#[test]
fn a_map_is_drawn_by_the_rasteriser_and_can_be_published_again_while_an_asset_cannot() {
    let hub = Hub::new();
    let user = hub.user("ana");
    let (cave, moss) = (user.upload(&map("Cave", true)), user.upload(&texture("Moss", true)));
    assert_eq!((cave.width, cave.height), (3, 2));
    let larger = document(&["abcd".repeat(32), "e...".repeat(32)].join(" "));
    let publish = |item: &Item, file: &[u8]| user.send_bytes(&format!("PUT /api/items/{}/file", item.id), file);
    publish(&cave, b"{}").assert_refused(400, "not a map");
    publish(&moss, &picture(1, 8)).assert_refused(400, "never changes");
    let again: Item = publish(&cave, &bytes(&larger).into_bytes()).json();
    assert_eq!((again.id, again.width, &again.details), (cave.id, 128, &cave.details));
    assert_eq!(user.get(&cave, "/file").body, bytes(&larger).into_bytes());

    let picture = user.get(&cave, "/picture");
    assert_eq!(pixels(&picture), Renderer::default().thumbnail(&larger, larger.levels.first().unwrap(), 1024));
    assert_eq!(pixels(&user.get(&cave, "/thumbnail")).size, Size::new(160, 3));
    assert_eq!(user.used_bytes(), moss.bytes + again.bytes + picture.body.len() as u64);
    eventually(|| !hub.stored_files().contains(&cave.sha256));
}

#[test]
fn what_the_editor_could_not_use_is_refused_and_leaves_nothing() {
    let hub = Hub::new();
    let user = hub.user("ana");
    let refuse =
        |kind, file: Vec<u8>, words| user.offer(&upload_of(kind, "Odd", true, file)).assert_refused(400, words);
    refuse(Kind::Texture, b"<svg xmlns='http://www.w3.org/2000/svg'/>".into(), "not a PNG");
    refuse(Kind::Sprite, picture(1, 32)[..2000].into(), "not a PNG");
    refuse(Kind::Map, picture(1, 8), "the map:1:1");
    refuse(Kind::Map, br#"{"format": "tilewright", "version": 99}"#.into(), "version 99");

    let [base, ours, theirs] = ["a", "b", "c"].map(document);
    refuse(Kind::Map, bytes(&merge(&base, &ours, &theirs).unwrap()).into(), "has conflicts");
    refuse(Kind::Map, bytes(&base).bytes().map(|byte| if byte == b'C' { 0xc7 } else { byte }).collect(), "not UTF-8");

    let on_the_hub = hub.data.path("own.png");
    std::fs::write(&on_the_hub, sheet_png(26, 1)).unwrap();
    let with_image = |change: &dyn Fn(&mut Image)| {
        let mut document = document("ab");
        document.images.iter_mut().for_each(change);
        bytes(&document).into_bytes()
    };
    let linked = with_image(&|image| (image.data, image.file) = (None, Some(on_the_hub.clone())));
    refuse(Kind::Map, linked, "\"letters.png\" is linked or missing");
    refuse(Kind::Map, with_image(&|image| image.data.as_mut().unwrap().0 = Arc::new([0; 9])), "not a PNG");
    refuse(Kind::Map, with_image(&|image| image.sha256 = sha256(b"other")), "does not match");

    let refuse_details = |change: fn(&mut Upload), words| {
        let mut upload = texture("Moss", true);
        change(&mut upload);
        user.offer(&upload).assert_refused(400, words);
    };
    refuse_details(|it| it.details.name = " ".into(), "needs a name");
    refuse_details(|it| it.details.licence.clear(), "needs a licence");
    refuse_details(|it| it.details.name = "é".repeat(101), "at most 100");
    refuse_details(|it| it.details.category = "two\nlines".into(), "one line");
    refuse_details(|it| it.details.tags = (0..17).map(|tag| tag.to_string()).collect(), "at most 16 tags");
    assert_eq!((user.used_bytes(), hub.stored_files().len()), (0, 0));
}

#[test]
fn a_file_over_the_limit_is_refused_in_words_however_large_it_is() {
    let hub = Hub::with(|options| options.upload_bytes = 10_000);
    let user = hub.user("ana");
    let cave = user.upload(&map("Cave", false));
    for bytes in [10_001, 20_000_000] {
        user.offer(&upload_of(Kind::Texture, "Large", false, vec![0; bytes])).assert_refused(413, "10 KB");
        user.send_bytes(&format!("PUT /api/items/{}/file", cave.id), &vec![0; bytes]).assert_refused(413, "10 KB");
    }
}

#[test]
fn a_small_file_that_claims_a_huge_picture_is_refused_by_its_header() {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 16_000, 16_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    Hub::new().user("ana").offer(&upload_of(Kind::Texture, "Huge", false, file)).assert_refused(413, "16000×16000");
}

/// Each of its cells is alone in its chunk, so it takes far more memory than its file has bytes.
fn scattered_map(cells: i32) -> Upload {
    let mut text = bytes(&document("a"));
    let run = |x: i32| format!(r#"{{"x":{},"tileset":"{}","tiles":[0]}},"#, 32 * x, drawn_map::TILESET);
    let runs = text.find("\"runs\"").unwrap();
    text.insert_str(runs + text[runs..].find('[').unwrap() + 1, &String::from_iter((1..cells).map(run)));
    upload_of(Kind::Map, "Scattered", false, text.into())
}

#[test]
#[cfg(target_os = "linux")]
fn a_map_that_takes_too_much_memory_is_refused_and_the_hub_carries_on() {
    let mut inspector = inspector();
    inspector.limits.memory_bytes = 100_000_000;
    let hub = Hub::with(|options| options.inspector = Some(inspector));
    let user = hub.user("ana");
    user.offer(&scattered_map(50_000)).assert_refused(413, "100.0 MB of memory");
    assert_eq!(user.offer(&scattered_map(50)).status, 201);
}

#[test]
fn a_map_that_takes_too_long_is_refused() {
    let mut inspector = inspector();
    inspector.limits.time = Duration::from_millis(1);
    let hub = Hub::with(|options| options.inspector = Some(inspector));
    hub.user("ana").offer(&scattered_map(50_000)).assert_refused(413, "more than 0.001 s");
}

#[test]
fn uploads_at_once_do_not_pass_the_quota_and_deleting_frees_it() {
    let uploads = Vec::from_iter((0..10).map(|number| texture(&number.to_string(), false)));
    let quota = uploads[0].file.0.len() as u64 * 7 / 2;
    let hub = Hub::with(|options| options.quota_bytes = quota);
    let user = hub.user("ana");
    let answers = std::thread::scope(|scope| {
        let threads = Vec::from_iter(uploads.iter().map(|upload| scope.spawn(|| user.offer(upload))));
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    });
    let (taken, refused): (Vec<_>, Vec<_>) = answers.iter().partition(|answer| answer.status == 201);
    refused.iter().for_each(|answer| answer.assert_refused(413, "of your quota"));
    assert!(taken.len() == 3 && user.used_bytes() <= quota);
    user.delete(&taken[0].json());
    user.upload(&texture("Another", false));
    hub.user("other").upload(&uploads[0]);
}

#[test]
fn a_file_is_not_collected_from_under_an_upload_of_the_same_bytes() {
    let hub = Hub::new();
    let (user, upload) = (hub.user("ana"), texture("Moss", false));
    let first = user.upload(&upload);
    // This is what an upload holds between storing its file and committing its record.
    let hold = std::fs::File::open(hub.data.path("files.lock")).unwrap();
    hold.lock_shared().unwrap();
    user.delete(&first);
    std::thread::sleep(Duration::from_millis(1500));
    assert!(hub.stored_files().contains(&first.sha256));
    let (second, marker) = (user.upload(&upload), user.upload(&texture("Marker", false)));
    user.delete(&marker);
    drop(hold);
    eventually(|| !hub.stored_files().contains(&marker.sha256));
    assert_eq!(*user.get(&second, "/file").body, *upload.file.0);
}

#[test]
fn an_upload_whose_file_cannot_be_stored_fails_and_is_not_listed() {
    let hub = Hub::new();
    let (user, upload) = (hub.user("ana"), texture("Moss", true));
    std::fs::write(hub.data.path("files").join(&sha256(&upload.file.0)[..2]), "in the way").unwrap();
    user.offer(&upload).assert_refused(500, "the hub has failed");
    assert_eq!((user.names("scope=own").len(), user.used_bytes()), (0, 0));
}
