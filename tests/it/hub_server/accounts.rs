use serde_json::json;
use tilewright::hub::protocol::{About, Account};

use super::{Caller, Hub, PASSWORD};

fn is_signed_in(caller: &Caller) -> bool {
    caller.ask("GET /api/account").status == 200
}

fn from(hub: &Hub, address: &str) -> Caller {
    hub.stranger().with("x-forwarded-for", address)
}

#[test]
fn a_name_is_one_account_in_any_letter_case() {
    let hub = Hub::new();
    let register =
        |name, password| hub.stranger().send("POST /api/accounts", &json!({"name": name, "password": password}));
    hub.user("Ana");
    register("aNA", PASSWORD).assert_refused(409, "taken");
    for name in ["", "..", "a b", "\u{410}na", "<b>", "a-name-that-is-longer-than-the-limit"] {
        register(name, PASSWORD).assert_refused(400, "a name is");
    }
    register("bo", "short").assert_refused(400, "from 8");
    let ana = hub.stranger().in_session(hub.stranger().sign_in("ANA", PASSWORD));
    assert_eq!(ana.ask("GET /api/account").json::<Account>().name, "Ana");
    assert_eq!(hub.stranger().sign_in("Ana", "wrong").text(), hub.stranger().sign_in("nobody", "wrong").text());
}

#[test]
fn signing_out_revokes_one_token_and_a_new_password_all_of_them() {
    let hub = Hub::new();
    let (first, other) = (hub.user("ana"), hub.user("other"));
    let again = |password| hub.stranger().in_session(hub.stranger().sign_in("ana", password));
    let (second, third) = (again(PASSWORD), again(PASSWORD));
    first.ask("DELETE /api/session");
    assert_eq!([&first, &second, &third].map(is_signed_in), [false, true, true]);

    let change = |old| second.send("PUT /api/account/password", &json!({ "old": old, "new": "battery staple" }));
    change("wrong").assert_refused(401, "wrong");
    let renewed = second.in_session(change(PASSWORD));
    assert_eq!([&second, &third, &renewed].map(is_signed_in), [false, false, true]);
    hub.stranger().sign_in("ana", PASSWORD).assert_refused(401, "wrong");

    again("battery staple").ask("DELETE /api/sessions");
    assert_eq!([&renewed, &other].map(is_signed_in), [false, true]);
}

#[test]
fn the_data_folder_holds_no_password_and_no_token() {
    let hub = Hub::new();
    let token = hub.user("ana").headers.pop().unwrap().1.replace("Bearer ", "");
    let Hub { server, data } = hub;
    drop(server);
    let files = std::fs::read_dir(data.root()).unwrap().filter_map(|entry| std::fs::read(entry.unwrap().path()).ok());
    let stored = String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>()).into_owned();
    assert!(stored.contains("$argon2id$") && !stored.contains(PASSWORD) && !stored.contains(&token));
}

#[test]
fn guesses_are_limited_even_when_made_at_once_and_under_claimed_addresses() {
    let hub = Hub::new();
    hub.user("ana");
    let statuses = std::thread::scope(|scope| {
        let guess = |number: usize| {
            let caller = from(&hub, &format!("192.0.2.{number}"));
            scope.spawn(move || caller.sign_in(["ana", "ANA"][number % 2], "wrong").status)
        };
        Vec::from_iter(Vec::from_iter((0..12).map(guess)).into_iter().map(|thread| thread.join().unwrap()))
    });
    assert_eq!([401, 429].map(|wanted| statuses.iter().filter(|&&status| status == wanted).count()), [5, 7]);
    let refused = hub.stranger().sign_in("ana", PASSWORD);
    refused.assert_refused(429, "try again in");
    assert!((1..=120).contains(&refused.header("retry-after").parse().unwrap()));
    hub.user("other");
    for _ in 0..7 {
        assert_eq!(hub.stranger().sign_in("other", PASSWORD).status, 201);
    }
}

#[test]
fn behind_a_proxy_guesses_from_many_addresses_are_limited_and_do_not_lock_the_owner_out() {
    let hub = Hub::with(|options| options.behind_proxy = true);
    from(&hub, "198.51.100.7").register("ana");
    // One customer's IPv6 addresses count as one, and what precedes the proxy's own entry counts for nothing.
    let guess = |number| from(&hub, &format!("198.51.100.7, 2001:db8::{number}")).sign_in("ana", "wrong").status;
    assert_eq!([1, 2, 3, 4, 5, 6].map(guess), [401, 401, 401, 401, 401, 429]);
    let tries = |address: &str, passwords: [&str; 2]| passwords.map(|it| from(&hub, address).sign_in("ana", it).status);
    assert!((0..40).any(|number| tries(&format!("192.0.2.{number}"), ["wrong"; 2]) == [401, 429]));
    assert_eq!(tries("198.51.100.7", ["mistyped", PASSWORD]), [401, 201]);
    assert_eq!(tries("203.0.113.1", [PASSWORD; 2]), [201; 2]);
}

#[test]
fn an_address_registers_only_so_often() {
    let hub = Hub::with(|options| (options.behind_proxy, options.registrations_per_hour) = (true, 1));
    from(&hub, "192.0.2.1").register("first");
    let second = json!({ "name": "second", "password": PASSWORD });
    from(&hub, "192.0.2.1").send("POST /api/accounts", &second).assert_refused(429, "new accounts");
    assert_eq!(from(&hub, "192.0.2.2").send("POST /api/accounts", &second).status, 201);
}

#[test]
fn the_operator_closes_registration_makes_accounts_and_resets_passwords() {
    let hub = Hub::new();
    let (ana, stranger, mut operator) = (hub.user("ana"), hub.stranger(), hub.operator());
    operator.set_registration_open(false).unwrap();
    assert!(!stranger.ask("GET /api").json::<About>().registration_open);
    stranger.send("POST /api/accounts", &json!({ "name": "bo", "password": PASSWORD })).assert_refused(403, "closed");
    assert_eq!(stranger.sign_in("bo", &operator.add_account("bo").unwrap()).status, 201);

    let password = operator.reset_password("ANA").unwrap();
    assert!(!is_signed_in(&ana));
    assert_eq!([PASSWORD, &password].map(|password| stranger.sign_in("ana", password).status), [401, 201]);
}
