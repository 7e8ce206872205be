//! Nobody reads, lists or changes what is not theirs.

use std::collections::BTreeSet;

use serde_json::json;
use tilewright::hub::protocol::Item;

use super::{Hub, PASSWORD, map, texture};
use crate::support::eventually;

/// What a stranger, another user and the owner are answered.
type Statuses = [u16; 3];

const READ: [Statuses; 2] = [[200, 200, 200], [404, 404, 200]];
/// Each for a public item and for a private one.
const ITEM_ROUTES: &[(&str, [Statuses; 2])] = &[
    ("GET /api/items/ID", READ),
    ("GET /api/items/ID/file", READ),
    ("GET /api/items/ID/thumbnail", READ),
    ("GET /api/items/ID/picture", READ),
    ("GET /api/items/ID/definition", READ),
    ("GET /items/ID", [[200, 200, 200], [404, 404, 404]]),
    ("PUT /api/items/ID", [[401, 403, 200], [401, 404, 200]]),
    ("PUT /api/items/ID/file", [[401, 403, 200], [401, 404, 200]]),
    ("PUT /api/library/ID", [[401, 204, 204], [401, 404, 204]]),
    ("DELETE /api/library/ID", [[401, 204, 204], [401, 204, 204]]),
    ("DELETE /api/items/ID", [[401, 403, 204], [401, 404, 204]]),
];
const OTHER_ROUTES: &[(&str, Statuses)] = &[
    ("GET /api", [200, 200, 200]),
    ("GET /api/items", [200, 200, 200]),
    ("GET /api/items?scope=library", [200, 200, 200]),
    ("GET /api/items?scope=own", [401, 200, 200]),
    ("POST /api/items", [401, 201, 201]),
    ("GET /api/account", [401, 200, 200]),
    ("POST /api/accounts", [409, 409, 409]),
    ("POST /api/sessions", [201, 201, 201]),
    ("PUT /api/account/password", [401, 200, 200]),
    ("DELETE /api/session", [401, 204, 204]),
    ("DELETE /api/sessions", [401, 204, 204]),
];

#[test]
fn every_route_of_an_item_answers_a_stranger_another_user_and_the_owner_rightly() {
    let hub = Hub::new();
    let callers = [hub.stranger(), hub.user("other"), hub.user("owner")];
    for &(route, statuses) in ITEM_ROUTES {
        for (public, statuses) in [true, false].into_iter().zip(statuses) {
            let replaces_file = route == "PUT /api/items/ID/file";
            let upload = if replaces_file { map("Secret", public) } else { texture("Secret", public) };
            let item = callers[2].upload(&upload);
            let changed = serde_json::to_vec(&json!({ "name": "Changed", "licence": "MIT" })).unwrap();
            let body = if replaces_file { &upload.file.0[..] } else { &changed };
            for (caller, status) in callers.iter().zip(statuses) {
                assert_eq!(callers[2].get(&item, "").json::<Item>().details, item.details, "{route}");
                let answer = caller.send_bytes(&route.replace("ID", &item.id.to_string()), body);
                assert_eq!(answer.status, status, "{route}, public: {public}: {}", answer.text());
                let caching = answer.header("cache-control");
                assert!(["no-store", "private, no-cache"].contains(&caching), "{route}: {caching}");
                if status == 404 {
                    let absent = caller.send_bytes(&route.replace("ID", "00000000000000ff"), body);
                    assert_eq!((absent.status, absent.text()), (404, answer.text()), "{route}");
                }
            }
        }
    }
}

#[test]
fn every_other_route_answers_a_stranger_another_user_and_the_owner_rightly() {
    let hub = Hub::new();
    hub.user("other");
    hub.user("owner").upload(&texture("Secret", false));
    let signed_in = |name| hub.stranger().in_session(hub.stranger().sign_in(name, PASSWORD));
    let mut body = json!(texture("New", false));
    for field in ["password", "old", "new"] {
        body[field] = PASSWORD.into();
    }
    body["name"] = "other".into();
    for &(route, statuses) in OTHER_ROUTES {
        let answers = [hub.stranger(), signed_in("other"), signed_in("owner")].map(|caller| caller.send(route, &body));
        assert_eq!(answers.each_ref().map(|answer| answer.status), statuses, "{route}");
        let told = answers.map(|answer| answer.text().contains("Secret"));
        assert_eq!(told, [false, false, route.contains("scope")], "{route}");
    }
}

#[test]
fn the_routes_that_are_tried_are_those_that_are_served_and_documented() {
    let tried = ITEM_ROUTES.iter().map(|(route, _)| *route).chain(OTHER_ROUTES.iter().map(|(route, _)| *route));
    let tried = tried.filter(|route| route.contains(" /api") && !route.contains('?')).map(str::to_owned);
    let lines = include_str!("../../../src/hub/server/api/mod.rs").split(".route(\"").skip(1);
    let served = lines.flat_map(|line| {
        let (path, handlers) = line.lines().next().unwrap().split_once('"').unwrap();
        let methods = ["get", "post", "put", "delete"].into_iter().filter(|it| handlers.contains(&format!("{it}(")));
        methods.map(move |method| format!("{} {}", method.to_uppercase(), path.replace("{id}", "ID")))
    });
    let served = BTreeSet::from_iter(served);
    assert_eq!(BTreeSet::from_iter(tried), served);
    for route in served {
        assert!(include_str!("../../../docs/hub-api.md").contains(&format!("| `{route}` |")), "{route}");
    }
}

#[test]
fn a_private_item_is_in_no_list_of_others_and_cannot_be_had_by_its_hash() {
    let hub = Hub::new();
    let (owner, other, mut upload) = (hub.user("owner"), hub.user("other"), texture("Secret", false));
    (upload.details.category, upload.details.tags) = ("plans".into(), vec!["hidden".into()]);
    let item = owner.upload(&upload);
    for filter in ["", "text=sec", "text=_own1", "tag=hidden", "category=plans", "author=owner", "kind=texture"] {
        for scope in ["public", "library", "own"] {
            assert_eq!(other.names(&format!("scope={scope}&{filter}")), [""; 0], "{scope} {filter}");
        }
    }
    let (hash, start) = (&item.sha256, &item.sha256[..2]);
    for path in [format!("/api/items/{hash}/file"), format!("/files/{start}/{hash}"), "/hub.sqlite".into()] {
        other.ask(&format!("GET {path}")).assert_refused(404, "there is no");
    }
    assert_eq!(other.with("if-none-match", format!("\"{hash}\"")).get(&item, "/file").status, 404);
    assert_eq!(owner.with("if-none-match", format!("\"{hash}\"")).get(&item, "/file").status, 304);
}

#[test]
fn the_same_bytes_from_two_accounts_are_stored_once_and_belong_to_each_alone() {
    let hub = Hub::new();
    let (owner, other, upload) = (hub.user("owner"), hub.user("other"), texture("Moss", false));
    let kept = owner.upload(&upload);
    let files = hub.stored_files();
    let (twin, marker) = (other.upload(&upload), other.upload(&texture("Marker", false)));
    assert!(twin.id != kept.id && twin.author == "other");
    assert_eq!(other.used_bytes(), twin.bytes + marker.bytes);
    other.delete(&twin);
    other.delete(&marker);
    eventually(|| hub.stored_files() == files);
    assert_eq!(*owner.get(&kept, "/file").body, *upload.file.0);
    owner.delete(&kept);
    eventually(|| hub.stored_files().is_empty());
}

#[test]
fn every_failure_is_a_refusal_that_names_its_cause() {
    let hub = Hub::new();
    let user = hub.user("ana");
    user.ask("GET /api/nothing").assert_refused(404, "nothing at this address");
    user.ask("GET /api/items/%ff").assert_refused(404, "no such item");
    user.ask("PATCH /api/items").assert_refused(405, "does not take PATCH");
    user.ask("GET /api/items?kind=hat").assert_refused(400, "texture");
    user.ask("GET /api/items?limit=-1").assert_refused(400, "query");
    user.ask("GET /api/items?after=z").assert_refused(400, "`next`");
    user.send_bytes("POST /api/items", b"{\"kind\": ").assert_refused(400, "line 1");
    user.send_bytes("POST /api/sessions", b"{}").assert_refused(400, "missing field `name`");
    user.send_bytes("POST /api/sessions", &[b' '; 100_000]).assert_refused(413, "16 KB");
    user.with("content-type", "text/plain").sign_in("ana", PASSWORD).assert_refused(415, "application/json");
    user.with("authorization", "Bearer wrong").ask("GET /api/items").assert_refused(401, "sign in again");
}

#[test]
fn a_failure_of_the_hub_names_none_of_its_files() {
    let hub = Hub::new();
    let item = hub.user("ana").upload(&texture("Moss", true));
    std::fs::remove_dir_all(hub.data.path("files")).unwrap();
    let answer = hub.stranger().get(&item, "/file");
    answer.assert_refused(500, "its log");
    assert!(!answer.text().contains('/'));
}
