//! Editors that share through a real hub on loopback.

use std::fs;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};

use tilewright::art::Pixmap;
use tilewright::edit::templates;
use tilewright::editor::{Editor, Tab};
use tilewright::format;
use tilewright::geom::{CellRect, Grid, PixelPos, Size};
use tilewright::hub::protocol::Credentials;
use tilewright::hub::server::{Options, Server};
use tilewright::hub::{Address, Cache, Client, pack_map};
use tilewright::model::{Document, Id};

use crate::support::pictures::sheet_png;
use crate::support::{Folder, Window};

const PASSWORD: &str = "a long enough password";

struct Hub {
    folder: Folder,
    server: Option<Server>,
    address: SocketAddr,
}

impl Hub {
    fn start() -> Self {
        let mut hub = Self { folder: Folder::new(), server: None, address: ([127, 0, 0, 1], 0).into() };
        hub.restart();
        hub
    }

    fn restart(&mut self) {
        self.server = None;
        let server = Server::start(Options { listen: self.address, ..Options::new(self.path("data")) }).unwrap();
        (self.address, self.server) = (server.address(), Some(server));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path(name)
    }

    fn picture(&self, name: &str, bytes: Vec<u8>) -> PathBuf {
        self.folder.file(name, bytes)
    }

    /// That user's editor as it starts, on an empty level of 400×320 px.
    fn editor_of(&self, user: &str) -> Window {
        let mut editor = Editor::default();
        editor.hub.cache = Cache::in_folder(self.path(user));
        editor.add_tab(Tab::new(templates::blank(Id(1), Grid::square(16), Some(CellRect::from_size(25, 20))).unwrap()));
        editor.resume_hub();
        Window::around(editor)
    }

    /// With the Hub panel open.
    fn new_member(&self, user: &str) -> Window {
        let mut window = self.editor_of(user);
        fill_in_sign_in(window.keys("Ctrl+Shift+B"), &self.address.to_string(), user).click("Create Account");
        assert_eq!(window.settle().editor().hub.user(), Some(user));
        window
    }

    /// A map on disk that is painted with the public texture `lava`, which it only names.
    fn lightweight_map(&self) -> (Window, PathBuf) {
        let (mut author, file) = (self.new_member("author"), self.path("light.tw.json"));
        upload(&mut author, &self.picture("lava.png", plain_png(255)), true).click("Close");
        author.command("New Paint Layer").click("lava").settle().drag(&[[100.0, 100.0]]);
        author.command("Save As Lightweight…").choose_file(&file);
        (author, file)
    }
}

fn plain_png(red: u8) -> Vec<u8> {
    Pixmap::from_fn(Size::square(64), |_, _| [red, 80, 0, 255]).to_png()
}

fn type_in<'a>(window: &'a mut Window, field: &str, text: &str) -> &'a mut Window {
    window.click(field).keys("Ctrl+A").type_text(text).settle()
}

fn fill_in_sign_in<'a>(window: &'a mut Window, address: &str, user: &str) -> &'a mut Window {
    type_in(type_in(type_in(window, "Address", address), "Name", user), "Password", PASSWORD)
}

fn send<'a>(window: &'a mut Window, verb: &str, public: bool) -> &'a mut Window {
    window.click("Choose a licence").click("CC-BY-4.0");
    if public {
        window.click("Public");
    }
    window.click(verb).settle().settle()
}

fn upload<'a>(window: &'a mut Window, picture: &Path, public: bool) -> &'a mut Window {
    type_in(window.click("Upload Pictures…").choose_file(picture), "Category", "Volcano");
    send(type_in(window, "Tags", "hot, ground"), "Upload", public)
}

fn painted_with(document: &Document) -> &str {
    let paint = document.levels.first().unwrap().layers.first().unwrap().paint().unwrap();
    &document.textures.get(paint.texture_at(PixelPos::new(100.0, 100.0)).unwrap()).unwrap().name
}

fn is_whole(document: &Document) -> bool {
    document.images.iter().all(|image| image.data.is_some())
}

#[test]
fn a_texture_goes_from_one_user_into_the_published_map_of_another_which_then_needs_no_hub() {
    let mut hub = Hub::start();
    let (mut artist, mut mapper) = (hub.new_member("artist"), hub.new_member("mapper"));
    upload(&mut artist, &hub.picture("lava.png", plain_png(255)), false);
    assert!(!mapper.click("Refresh").settle().has("lava"), "an upload is private at first");
    artist.click("Edit Details…").click("Public").click("Save").settle();

    type_in(&mut mapper, "Search the hub", "volc").click("lava").click("Add to Account").click("Close");
    assert!(mapper.command("New Paint Layer").shows("Volcano"));
    mapper.click("lava").settle().drag(&[[100.0, 100.0]]);
    send(type_in(mapper.command("Publish Map…"), "Name", "Crater"), "Publish", true);

    mapper.keys("Ctrl+Shift+B").click("Your Library").settle().click("lava").click("Remove from Account").settle();
    assert!(mapper.editor().hub.library().is_empty());
    mapper.click("Close").keys("Ctrl+S").choose_file(&hub.path("crater.tw.json"));
    artist.click("Everything").settle().click("Crater").click("Open Map").settle();

    hub.server = None;
    let opened = format::open(hub.path("crater.tw.json")).unwrap();
    assert_eq!((painted_with(&opened.document), opened.warnings), ("lava", Vec::<String>::new()));
    let lava = opened.document.images.get(opened.document.textures.named("lava").unwrap().image).unwrap();
    let credit = lava.credit.as_ref().unwrap();
    assert_eq!((&*credit.author, &*credit.licence), ("artist", "CC-BY-4.0"));
    assert_eq!(*lava.data.as_ref().unwrap().0, plain_png(255));
    assert_eq!((artist.tab().title().as_str(), artist.document()), ("Crater", &opened.document));
}

#[test]
fn the_library_works_offline_and_only_the_asset_that_was_used_stays_in_the_document() {
    let mut hub = Hub::start();
    let mut artist = hub.new_member("artist");
    upload(&mut artist, &hub.picture("lava.png", plain_png(255)), false);
    upload(&mut artist, &hub.picture("ash.png", plain_png(40)), false);
    hub.server = None;

    let mut offline = hub.editor_of("artist");
    offline.command("New Paint Layer").click("ash").settle().click("lava").settle().drag(&[[100.0, 100.0]]);
    assert_eq!(painted_with(offline.document()), "lava");
    assert!(offline.document().textures.named("ash").is_none());
    assert_eq!(offline.editor().notices.current().count(), 0);
}

#[test]
fn a_shared_sprite_keeps_its_footprint_and_a_shared_tileset_its_collisions() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    artist.click("Close");
    for sample in templates::SAMPLES {
        artist.editor().open_built_in(sample);
        let document = artist.document().clone();
        let sprite = document.sprites.iter().find(|sprite| sprite.footprint != Default::default());
        let tileset = document.tilesets.iter().find(|it| it.tiles.values().any(|tile| !tile.collision.is_empty()));
        for id in
            [sprite.map(|it| it.id), tileset.filter(|it| it.sheet.is_some()).map(|it| it.id)].into_iter().flatten()
        {
            artist.editor().ask_to_share(id);
            send(artist.settle(), "Upload", false);
            let mut elsewhere = hub.editor_of("artist");
            let newest = elsewhere.editor().hub.library()[0].clone();
            elsewhere.editor().use_from_library(&newest);
            let copy = elsewhere.settle().document();
            let footprint = |document: &Document, id| document.sprites.get(id).map(|it| it.footprint.clone());
            let tiles = |document: &Document, id| document.tilesets.get(id).map(|it| (it.sheet, it.tiles.clone()));
            assert_eq!(footprint(copy, newest.id), footprint(&document, id));
            assert_eq!(tiles(copy, newest.id), tiles(&document, id));
        }
    }
    let kinds: Vec<_> = artist.editor().hub.library().iter().map(|asset| asset.item.kind.name()).collect();
    assert!(kinds.contains(&"sprite") && kinds.contains(&"tileset"));
}

#[test]
fn an_uploaded_sheet_is_cut_as_the_form_says_and_paints() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    artist.click("Upload Pictures…").choose_file(&hub.picture("cave.png", sheet_png(4, 2))).choose("Kind", "Tileset");
    send(artist.fill_in("Tile width", "32"), "Upload", false).click("Close").command("New Tile Layer");
    artist.click("Tilesets in your library").click("cave").settle().drag_cells(&[[3, 3]]);
    let tileset = artist.document().tilesets.named("cave").unwrap();
    assert_eq!((tileset.tile_size, tileset.sheet.unwrap().columns), (Size::new(32, 16), 2));
    assert_eq!(artist.tab().layer().unwrap().tiles().unwrap().cells.iter().count(), 1);
}

#[test]
fn a_map_is_published_without_its_paths_and_again_at_the_same_address() {
    let hub = Hub::start();
    let mut mapper = hub.new_member("mapper");
    mapper.click("Close").command("New Paint Layer").drop_file(&hub.picture("lava.png", plain_png(255)));
    assert!(mapper.bytes().contains("\"source\""));
    send(mapper.command("Publish Map…"), "Publish", true).drag(&[[100.0, 100.0]]);
    mapper.command("Publish Map…").choose("Publish as", "A new version of Untitled").click("Publish").settle();

    let guest = Client::new(hub.address.to_string().parse().unwrap(), None);
    let [map] = &guest.list(&Default::default()).unwrap().items[..] else { panic!("there is not just one map") };
    let file = String::from_utf8(guest.file(map.id, &map.sha256).unwrap()).unwrap();
    assert!(file.contains("\"masks\"") && !file.contains("\"source\""));
}

#[test]
fn a_private_map_stays_private_when_its_public_successor_is_refused() {
    let mut hub = Hub::start();
    let mut mapper = hub.editor_of("mapper");
    fill_in_sign_in(mapper.command("Publish Map…"), &hub.address.to_string(), "mapper").click("Create Account");
    send(mapper.settle(), "Publish", false);
    hub.server = None;
    let tight = Options { listen: hub.address, upload_bytes: 10, ..Options::new(hub.path("data")) };
    hub.server = Some(Server::start(tight).unwrap());
    mapper.click("Publish Map…").choose("Publish as", "A new version of Untitled").click("Public").click("Publish");
    assert!(mapper.settle().shows("at most"));
    let guest = Client::new(hub.address.to_string().parse().unwrap(), None);
    assert_eq!(guest.list(&Default::default()).unwrap().items, []);
}

#[test]
fn a_published_map_does_not_name_the_folders_of_its_tilesets() {
    let folder = Folder::new();

    folder.write("secret/cave.png", sheet_png(1, 1));
    let tileset = r#"<tileset name="cave" tilewidth="16" tileheight="16"><image source="cave.png"/></tileset>"#;
    folder.write("secret/cave.tsx", tileset);
    let size = r#"orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16""#;
    folder.write("map.tmx", format!(r#"<map {size}><tileset firstgid="1" source="secret/cave.tsx"/></map>"#));
    let file = pack_map(&folder.open("map.tmx").document).unwrap();
    assert!(!String::from_utf8(file).unwrap().contains("secret"));
}

#[test]
fn a_lightweight_map_is_fetched_only_with_consent_and_then_opens_offline() {
    let mut hub = Hub::start();
    let (_, file) = hub.lightweight_map();
    let text = fs::read_to_string(&file).unwrap();
    assert!(
        !text.contains("data:image/jpeg") && text.contains("light.images/grass.jpg") && !text.contains("images/lava")
    );

    let mut reader = hub.editor_of("reader");
    assert!(!is_whole(reader.drop_file(&file).document()));
    assert!(reader.click("Fetch Pictures…").shows(&hub.address.to_string()));
    assert!(!is_whole(reader.click("Cancel").settle().document()));
    assert!(is_whole(reader.command("Fetch Pictures…").click("Fetch").settle().document()));
    assert!(!reader.tab().is_unsaved() && !reader.shows("has not been fetched"));
    reader.keys("Ctrl+S");
    assert_eq!(fs::read_to_string(&file).unwrap(), text);

    hub.server = None;
    for user in ["reader", "author"] {
        assert!(is_whole(hub.editor_of(user).drop_file(&file).document()));
    }
}

#[test]
fn the_command_line_fetches_only_when_told_to_and_refuses_a_picture_with_another_hash() {
    let (hub, folder) = (Hub::start(), Folder::new());
    let (author, file) = hub.lightweight_map();
    assert!(folder.try_run(&format!("info {}", file.display()), "").errors.contains("has not been fetched from"));
    folder.run(&format!("fetch {}", file.display()));
    folder.run(&format!("convert {} whole.tw.json", file.display()));
    assert_eq!(folder.read("whole.tw.json"), author.bytes());

    folder.run("convert whole.tw.json light.tw.json --lightweight");
    let hash = &author.document().images.iter().find(|image| image.address().is_some()).unwrap().sha256;
    folder.write("other.tw.json", folder.read("light.tw.json").replace(hash, &"0".repeat(64)));
    let ran = folder.try_run("fetch other.tw.json", "");
    assert!(ran.status == 2 && ran.errors.contains("its hash differs"), "{ran:?}");
}

#[test]
fn a_public_picture_is_fetched_though_the_token_has_lapsed() {
    let hub = Hub::start();
    let (mut reader, (_, file)) = (hub.new_member("reader"), hub.lightweight_map());
    let mut second_window = hub.editor_of("reader");
    reader.click("Your account").click("Sign Out").settle();
    assert!(is_whole(second_window.drop_file(&file).command("Fetch Pictures…").click("Fetch").settle().document()));
}

#[test]
fn what_is_kept_of_an_asset_is_fetched_again_when_it_is_damaged() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    let sprite = Pixmap::from_fn(Size::square(64), |x, _| [0, 80, 0, if x < 9 { 0 } else { 255 }]);
    upload(&mut artist, &hub.picture("bush.png", sprite.to_png()), true);
    let (cache, item) = (Cache::in_folder(hub.path("artist")), artist.editor().hub.library()[0].item.clone());
    let client = Client::new(hub.address.to_string().parse().unwrap(), None);
    let whole = (cache.asset(&client, &item).unwrap(), cache.thumbnail(&client, &item).unwrap());
    let parts = Vec::from_iter(hub.folder.names("artist").into_iter().filter(|name| name.contains('-')));
    assert_eq!(parts.len(), 3);
    parts.iter().for_each(|name| _ = hub.folder.write(&format!("artist/{name}"), "rotten"));
    assert!(whole == (cache.asset(&client, &item).unwrap(), cache.thumbnail(&client, &item).unwrap()));
}

#[test]
fn a_hub_picture_that_was_replaced_is_saved_and_the_map_stays_lightweight_for_the_next() {
    let hub = Hub::start();
    let (mut author, file) = hub.lightweight_map();
    let lava = author.document().textures.named("lava").unwrap().image;
    let image = format::open_image(&hub.picture("cooler.png", plain_png(90)), &format::Disk).unwrap().into();
    author.editor().apply("Replace", tilewright::edit::ImageEdit::Replace { old: lava, image });
    author.keys("Ctrl+S");
    assert!(is_whole(&format::open(&file).unwrap().document));

    author.keys("Ctrl+W").drop_file(&file).keys("Ctrl+Shift+B");
    upload(&mut author, &hub.picture("ash.png", plain_png(40)), true).click("Close");
    author.command("New Paint Layer").click("ash").settle().drag(&[[100.0, 100.0]]).keys("Ctrl+S");
    assert_eq!(format::open(file).unwrap().form, format::native::Form::Lightweight);
}

#[test]
fn a_hub_that_is_down_gives_a_message_and_retry() {
    let mut hub = Hub::start();
    let mut artist = hub.new_member("artist");
    upload(&mut artist, &hub.picture("lava.png", plain_png(255)), true);
    hub.server = None;
    assert!(artist.click("Everything").settle().shows(&hub.address.to_string()) && !artist.has("lava"));
    hub.restart();
    assert!(artist.click("Retry").settle().has("lava"));
}

/// Takes one request, and answers it with `response` once the sender is dropped.
fn something_that_answers(response: &'static str) -> (SocketAddr, Sender<()>) {
    let (listener, (hold, released)) = (TcpListener::bind("127.0.0.1:0").unwrap(), channel());
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        let (mut connection, _) = listener.accept().unwrap();
        assert!(connection.read(&mut [0; 4096]).unwrap() > 0 && released.recv().is_err());
        connection.write_all(response.as_bytes()).unwrap();
    });
    (address, hold)
}

#[test]
fn the_window_goes_on_while_a_hub_is_silent_and_a_site_that_is_no_hub_is_named_as_such() {
    let (address, hold) = something_that_answers("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\n<html>");
    let mut window = Window::empty();
    fill_in_sign_in(window.click("Hub…"), &address.to_string(), "artist");
    let button = window.rect_of("Sign In").center();
    let click = [true, false].map(|pressed| window.button(egui::PointerButton::Primary, button, pressed));
    assert!(window.hover(button).send(click).frames(30).editor().is_connecting());
    drop(hold);
    assert!(window.settle().shows("does not answer as a Tilewright hub does"));
}

#[test]
fn signing_out_revokes_the_token_and_an_editor_that_still_has_it_asks_to_sign_in_again() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    upload(&mut artist, &hub.picture("lava.png", plain_png(255)), false);
    let mut second_window = hub.editor_of("artist");
    artist.click("Your account").click("Sign Out").settle();
    assert!(artist.editor().hub.library().is_empty() && hub.editor_of("artist").editor().hub.user().is_none());

    assert!(second_window.keys("Ctrl+Shift+B").settle().shows("Sign in again"));
    type_in(&mut second_window, "Password", "not the password").keys("Enter");
    assert_eq!(second_window.editor().hub.user(), None);
    type_in(&mut second_window, "Password", PASSWORD).keys("Enter");
    assert_eq!(second_window.settle().editor().hub.library().len(), 1);
    let kept = fs::read_to_string(hub.path("artist/membership.json")).unwrap();
    assert!(kept.contains("token") && !kept.contains(PASSWORD));
}

#[test]
fn a_changed_password_keeps_this_editor_signed_in_and_signs_the_others_out() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    let mut second_window = hub.editor_of("artist");
    type_in(artist.click("Your account").click("Change Password…"), "Present", "not the password");
    assert!(type_in(&mut artist, "New", "another long password").keys("Enter").editor().hub.trouble().is_some());
    type_in(&mut artist, "Present", PASSWORD).keys("Enter").click("Your Uploads").settle();
    assert_eq!(artist.editor().hub.user(), Some("artist"));
    assert!(second_window.command("Publish Map…").settle().shows("Sign in again"));
}

#[test]
fn deleting_asks_twice_and_a_long_list_comes_in_pages() {
    let hub = Hub::start();
    let mut artist = hub.new_member("artist");
    let address: Address = hub.address.to_string().parse().unwrap();
    let credentials = Credentials { name: "artist".into(), password: PASSWORD.into() };
    let client = Client::new(address.clone(), Some(Client::new(address, None).sign_in(&credentials).unwrap().token));
    for number in 0..70 {
        let (name, file) = (format!("rock {number}"), tilewright::model::ImageBytes(plain_png(number).into()));
        let upload = serde_json::json!({"kind": "texture", "name": name, "licence": "CC0-1.0", "file": file});
        client.upload(&serde_json::from_value(upload).unwrap()).unwrap();
    }
    let listed = |window: &mut Window| window.settle().editor().hub.browser.items().unwrap().len();
    assert_eq!(listed(artist.click("Your Uploads")), 60);
    artist.editor().list_more_of_hub();
    assert_eq!(listed(&mut artist), 70);

    artist.click("rock 69").click("Delete…").click("Keep It");
    assert!(artist.has("rock 69"));
    assert!(!artist.click("Delete…").click("Delete for Good").settle().has("rock 69"));
    assert_eq!(artist.editor().hub.library().len(), 69);
}
