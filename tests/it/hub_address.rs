//! A hub's address.

use tilewright::hub::Address;

#[test]
fn an_address_is_taken_as_people_type_it() {
    for (typed, meant) in [
        (" Hub.Example.com ", "https://hub.example.com"),
        ("localhost:8080/", "http://localhost:8080"),
        ("[::1]:8080", "http://[::1]:8080"),
        ("HTTP://art.example/hub/", "http://art.example/hub"),
        ("https://art.example/items/00ff?sort=size#top", "https://art.example"),
        ("https://art.example/hub/api/items/00ff/file", "https://art.example/hub"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
    }
    for typed in ["", "two words", "file:///etc", "ftp://art.example", "https://art.example@other.example"] {
        assert!(typed.parse::<Address>().is_err(), "{typed}");
    }
}
