//! The hub's server, through real connections on the loopback address.

mod access;
mod accounts;
mod connections;
mod library;
mod lists;
mod pages;
mod program;
mod uploads;

use std::collections::BTreeSet;
use std::fs;
use std::net::SocketAddr;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tilewright::art::Pixmap;
use tilewright::geom::Size;
use tilewright::hub::protocol::{Account, Details, Item, Kind, Page, Refusal, Session, Upload};
use tilewright::hub::server::{Operator, Options, Server};
use tilewright::model::ImageBytes;
use ureq::http::{HeaderMap, Request};

use crate::support::documents::bytes;
use crate::support::{Folder, drawn_map};

const PASSWORD: &str = "correct horse";

struct Hub {
    server: Server,
    data: Folder,
}

impl Hub {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(adjust: impl FnOnce(&mut Options)) -> Self {
        Self::in_folder(Folder::new(), adjust)
    }

    fn in_folder(data: Folder, adjust: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::new(data.root().into());
        options.listen.set_port(0);
        adjust(&mut options);
        Self { server: Server::start(options).unwrap(), data }
    }

    fn stranger(&self) -> Caller {
        Caller::of(self.server.address())
    }

    fn user(&self, name: &str) -> Caller {
        self.stranger().register(name)
    }

    fn operator(&self) -> Operator {
        Operator::open(self.data.root()).unwrap()
    }

    fn stored_files(&self) -> BTreeSet<String> {
        stored_files(self.data.root())
    }
}

fn stored_files(data: &Path) -> BTreeSet<String> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let files = entries(&data.join("files")).flat_map(|folder| entries(&folder.path()));
    files.map(|file| file.file_name().into_string().unwrap()).collect()
}

#[derive(Clone)]
struct Caller {
    address: SocketAddr,
    headers: Vec<(&'static str, String)>,
}

struct Answer {
    status: u16,
    headers: HeaderMap,
    body: Vec<u8>,
}

impl Caller {
    fn of(address: SocketAddr) -> Self {
        Self { address, headers: vec![("content-type", "application/json".into())] }
    }

    fn with(&self, name: &'static str, value: impl Into<String>) -> Self {
        let others = self.headers.iter().filter(|(known, _)| *known != name).cloned();
        Self { address: self.address, headers: others.chain([(name, value.into())]).collect() }
    }

    fn in_session(&self, answer: Answer) -> Self {
        self.with("authorization", format!("Bearer {}", answer.json::<Session>().token))
    }

    fn register(&self, name: &str) -> Self {
        self.in_session(self.send("POST /api/accounts", &json!({ "name": name, "password": PASSWORD })))
    }

    fn sign_in(&self, name: &str, password: &str) -> Answer {
        self.send("POST /api/sessions", &json!({ "name": name, "password": password }))
    }

    /// `route` is a method and a path.
    fn try_send(&self, route: &str, body: &[u8]) -> Result<Answer, ureq::Error> {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let (head, mut body) = agent.run(request.body(body).unwrap())?.into_parts();
        let body = body.with_config().limit(u64::MAX).read_to_vec()?;
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, body })
    }

    fn send_bytes(&self, route: &str, body: &[u8]) -> Answer {
        self.try_send(route, body).unwrap()
    }

    fn send(&self, route: &str, body: &impl Serialize) -> Answer {
        self.send_bytes(route, &serde_json::to_vec(body).unwrap())
    }

    fn ask(&self, route: &str) -> Answer {
        self.send_bytes(route, b"")
    }

    fn offer(&self, upload: &Upload) -> Answer {
        self.send("POST /api/items", upload)
    }

    #[track_caller]
    fn upload(&self, upload: &Upload) -> Item {
        self.offer(upload).json()
    }

    /// `part` is empty, or such as `/file`.
    fn get(&self, item: &Item, part: &str) -> Answer {
        self.ask(&format!("GET /api/items/{}{part}", item.id))
    }

    #[track_caller]
    fn edit(&self, item: &Item, change: impl FnOnce(&mut Details)) -> Item {
        let mut details = item.details.clone();
        change(&mut details);
        self.send(&format!("PUT /api/items/{}", item.id), &details).json()
    }

    #[track_caller]
    fn delete(&self, item: &Item) {
        assert_eq!(self.ask(&format!("DELETE /api/items/{}", item.id)).status, 204);
    }

    /// `method` is `PUT` to add, and `DELETE` to remove.
    fn library(&self, method: &str, item: &Item) -> u16 {
        self.ask(&format!("{method} /api/library/{}", item.id)).status
    }

    #[track_caller]
    fn names(&self, query: &str) -> Vec<String> {
        let page: Page = self.ask(&format!("GET /api/items?{query}")).json();
        page.items.into_iter().map(|item| item.details.name).collect()
    }

    fn used_bytes(&self) -> u64 {
        self.ask("GET /api/account").json::<Account>().used_bytes
    }
}

impl Answer {
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    fn json<T: DeserializeOwned>(&self) -> T {
        assert!(self.status < 300, "{}: {}", self.status, self.text());
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.text());
        let Refusal { error } = serde_json::from_slice(&self.body).unwrap();
        assert!(error.contains(words), "{error}");
    }
}

/// Noise, so that each seed gives another file, of about four bytes a pixel.
fn picture(seed: u64, side: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    Pixmap::from_fn(Size::square(side), |_, _| [random.u8(..), random.u8(..), random.u8(..), 255]).to_png()
}

fn upload_of(kind: Kind, name: &str, public: bool, file: Vec<u8>) -> Upload {
    let details = Details { name: name.into(), licence: "CC0-1.0".into(), public, ..Details::default() };
    Upload { kind, details, definition: Default::default(), file: ImageBytes(file.into()) }
}

/// Its picture follows from its name.
fn texture(name: &str, public: bool) -> Upload {
    upload_of(Kind::Texture, name, public, picture(tilewright::model::Id::hashed(name).0, 16))
}

fn map(name: &str, public: bool) -> Upload {
    upload_of(Kind::Map, name, public, bytes(&drawn_map::document("abc ..d")).into_bytes())
}

fn sha256(bytes: &[u8]) -> String {
    String::from_iter(<sha2::Sha256 as sha2::Digest>::digest(bytes).iter().map(|byte| format!("{byte:02x}")))
}
