use tilewright::hub::protocol::Item;

use super::{Hub, map, texture};
use crate::support::eventually;

const NOTHING: [&str; 0] = [];

#[test]
fn a_library_is_the_official_the_own_and_the_added_assets_each_once() {
    let hub = Hub::new();
    let (author, user) = (hub.user("author"), hub.user("user"));
    let [official, both, added, _] = ["Official", "Both", "Added", "Other"].map(|it| author.upload(&texture(it, true)));
    let (own, own_map) = (user.upload(&texture("Own", false)), user.upload(&map("Cave", true)));
    hub.operator().set_official(&[official.id, both.id], true).unwrap();
    assert_eq!([&both, &added, &added, &own, &own_map].map(|it| user.library("PUT", it)), [204, 204, 204, 204, 400]);

    assert_eq!(user.names("scope=library"), ["Own", "Added", "Both", "Official"]);
    assert_eq!(user.names("scope=own"), ["Cave", "Own"]);
    assert_eq!(hub.stranger().names("scope=library"), ["Both", "Official"]);
    let standing = |item| {
        let Item { added, popularity, .. } = user.get(item, "").json();
        (added, popularity)
    };
    assert_eq!([&added, &official, &own].map(standing), [(true, 1), (false, 0), (false, 0)]);
    user.library("DELETE", &added);
    assert_eq!(standing(&added), (false, 0));
    assert_eq!(user.names("scope=library"), ["Own", "Both", "Official"]);
}

#[test]
fn only_a_public_asset_is_official() {
    let hub = Hub::new();
    let author = hub.user("author");
    let [moss, secret, cave] =
        [texture("Moss", true), texture("Secret", false), map("Cave", true)].map(|it| author.upload(&it));
    for other in [secret, cave] {
        assert!(hub.operator().set_official(&[moss.id, other.id], true).is_err());
    }
    assert_eq!(hub.stranger().names("scope=library"), NOTHING);
    hub.operator().set_official(&[moss.id], true).unwrap();
    assert!(!author.edit(&moss, |details| details.public = false).official);
    assert_eq!(hub.stranger().names("scope=library"), NOTHING);
}

#[test]
fn an_added_asset_outlives_its_withdrawal_under_the_licence_that_it_had() {
    let hub = Hub::new();
    let (author, user, late, upload) = (hub.user("author"), hub.user("user"), hub.user("late"), texture("Moss", true));
    let moss = author.upload(&upload);
    user.library("PUT", &moss);
    let moss = author.edit(&moss, |details| (details.name, details.licence) = ("Lichen".into(), "Proprietary".into()));
    assert_eq!(late.get(&moss, "").json::<Item>().details.licence, "Proprietary");
    let assert_kept = || {
        assert_eq!(user.library("PUT", &moss), 204);
        let details = user.get(&moss, "").json::<Item>().details;
        assert_eq!((&*details.name, &*details.licence, details.public), ("Lichen", "CC0-1.0", false));
        assert_eq!(*user.get(&moss, "/file").body, *upload.file.0);
        assert_eq!(user.names("scope=library&text=lich"), ["Lichen"]);
        assert_eq!([user.names("scope=library&text=secret"), user.names("")], [NOTHING; 2]);
        assert_eq!([late.get(&moss, "/file").status, late.library("PUT", &moss)], [404; 2]);
    };
    let hidden = author.edit(&moss, |details| (details.name, details.public) = ("Secret".into(), false));
    author.edit(&hidden, |details| details.name = "Secret plan".into());
    assert_kept();
    author.delete(&moss);
    assert_kept();
    assert_eq!((author.get(&moss, "").status, author.used_bytes(), author.names("scope=own").len()), (404, 0, 0));

    assert_eq!([(); 2].map(|()| user.library("DELETE", &moss)), [204; 2]);
    assert_eq!(user.library("PUT", &moss), 404);
    eventually(|| hub.stored_files().is_empty());
}

#[test]
fn the_operators_removal_takes_an_upload_or_an_account_from_everyone() {
    let hub = Hub::new();
    let (author, user) = (hub.user("author"), hub.user("user"));
    let items = ["Moss", "Sand"].map(|name| author.upload(&texture(name, true)));
    let clay = user.upload(&texture("Clay", true));
    assert_eq!(
        [user.library("PUT", &items[0]), user.library("PUT", &items[1]), author.library("PUT", &clay)],
        [204; 3]
    );
    user.delete(&clay);

    hub.operator().remove(&[items[0].id]).unwrap();
    assert_eq!([&author, &user].map(|caller| caller.get(&items[0], "/file").status), [404; 2]);
    assert_eq!(user.names("scope=library"), ["Sand"]);
    hub.operator().remove_account("author").unwrap();
    assert_eq!((user.names("scope=library").len(), author.ask("GET /api/account").status), (0, 401));
    eventually(|| hub.stored_files().is_empty());
}

#[test]
fn two_accounts_cannot_store_without_end_by_keeping_what_the_other_deletes() {
    let hub = Hub::with(|options| options.quota_bytes = texture("0", true).file.0.len() as u64 * 3 / 2);
    let (author, keeper) = (hub.user("author"), hub.user("keeper"));
    let statuses = ["0", "1", "2"].map(|name| {
        let item = author.upload(&texture(name, true));
        let status = keeper.library("PUT", &item);
        author.delete(&item);
        status
    });
    assert_eq!(statuses, [204, 204, 413]);
}

#[test]
fn a_maps_popularity_counts_each_downloader_once_and_never_its_owner() {
    let hub = Hub::new();
    let (owner, other) = (hub.user("owner"), hub.user("other"));
    let cave = owner.upload(&map("Cave", true));
    owner.upload(&map("Newer", true));
    for caller in [&owner, &other, &other, &hub.stranger(), &hub.stranger()] {
        assert_eq!(caller.get(&cave, "/file").status, 200);
    }
    assert_eq!(owner.get(&cave, "").json::<Item>().popularity, 2);
    assert_eq!(other.names("sort=popular"), ["Cave", "Newer"]);
}
