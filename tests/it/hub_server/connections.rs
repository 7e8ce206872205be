use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use tilewright::hub::protocol::Kind;

use super::{Caller, Hub, picture, texture, upload_of};
use crate::support::{PATIENCE, eventually};

fn connect(caller: &Caller, start: &str) -> TcpStream {
    let mut stream = TcpStream::connect(caller.address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    stream
}

fn upload_head(caller: &Caller, last_header: &str) -> String {
    let headers = String::from_iter(caller.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    format!("POST /api/items HTTP/1.1\r\nhost: hub\r\n{headers}{last_header}\r\n\r\n")
}

/// All that arrives until the hub hangs up.
fn rest(mut stream: TcpStream) -> String {
    let mut answer = Vec::new();
    stream.read_to_end(&mut answer).unwrap();
    String::from_utf8_lossy(&answer).into()
}

fn impatient_hub() -> Hub {
    Hub::with(|options| options.patience = Duration::from_secs(1))
}

#[test]
fn connections_that_go_quiet_are_closed_and_hold_nobody_up() {
    let hub = impatient_hub();
    let user = hub.user("ana");
    let starts = ["", "GET /api HT", "GET /api HTTP/1.1\r\n\r\n", &upload_head(&user, "content-length: 100")];
    let [silent, half, idle, no_body] = starts.map(|start| connect(&user, start));
    hub.user("other").upload(&texture("Moss", true));
    assert_eq!([rest(silent), rest(half)], ["", ""]);
    assert!(rest(idle).starts_with("HTTP/1.1 200"));
    assert!(rest(no_body).contains("too slowly"));
    user.upload(&texture("Sand", true));
}

/// Returns once the hub waits for the body.
fn start_upload(user: &Caller, length: usize) -> TcpStream {
    let mut stream = connect(user, &upload_head(user, &format!("content-length: {length}\r\nexpect: 100-continue")));
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    stream
}

#[test]
fn slow_senders_hold_up_nobody_else() {
    let hub = Hub::with(|options| options.patience = 10 * PATIENCE);
    let _stalled = Vec::from_iter((0..12).map(|number| start_upload(&hub.user(&format!("slow{number}")), 100)));
    hub.user("ana").upload(&texture("Moss", true));
}

#[test]
fn a_download_that_nobody_reads_is_given_up() {
    let hub = impatient_hub();
    let mut file = picture(1, 8);
    file.resize(20_000_000, 0);
    let item = hub.user("ana").upload(&upload_of(Kind::Texture, "Long", true, file));
    let mut stream = connect(&hub.stranger(), &format!("GET /api/items/{}/file HTTP/1.1\r\n\r\n", item.id));
    eventually(|| stream.write_all(b"\r\n").is_err());
}

#[test]
fn a_body_of_no_stated_length_is_held_to_the_limit() {
    let hub = Hub::with(|options| options.upload_bytes = 1000);
    let user = hub.user("ana");
    let mut stream = connect(&user, &upload_head(&user, "transfer-encoding: chunked"));
    for _ in 0..64 {
        write!(stream, "10000\r\n{}\r\n", " ".repeat(0x10000)).unwrap();
    }
    assert!(rest(stream).starts_with("HTTP/1.1 413"));
}

#[test]
fn stopping_finishes_the_upload_that_is_under_way() {
    let hub = Hub::new();
    let (user, body) = (hub.user("ana"), serde_json::to_vec(&texture("Moss", true)).unwrap());
    let idle = connect(&user, "");
    let mut stream = start_upload(&user, body.len());
    let Hub { server, data } = hub;
    let stopping = std::thread::spawn(move || drop(server));
    assert_eq!(rest(idle), "");
    stream.write_all(&body).unwrap();
    assert!(rest(stream).starts_with("HTTP/1.1 201"));
    stopping.join().unwrap();
    assert_eq!(Hub::in_folder(data, |_| {}).stranger().names(""), ["Moss"]);
}
