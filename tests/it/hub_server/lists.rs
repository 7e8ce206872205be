use std::cmp::Reverse;

use tilewright::hub::protocol::{Details, Item, Kind, Page, Query, Scope, Sort};
use tilewright::hub::server::records::items::{self, Content};
use tilewright::hub::server::records::{self, accounts, library};

use super::{Hub, texture};

const WORDS: [&str; 7] = ["moss", "Mossy", "mud", "stone", "Étang", "草", "or"];
const NAMES: [&str; 3] = ["ana", "bo", "mo.ss"];

/// An item as its owner last saw it, and what the records should have made of its history.
struct Known {
    item: Item,
    last_public: Details,
    deleted: bool,
    adders: Vec<&'static str>,
}

impl Known {
    fn details_for(&self, asker: &str) -> &Details {
        if self.item.author == asker { &self.item.details } else { &self.last_public }
    }

    fn is_listed(&self, asker: &str, query: &Query) -> bool {
        let (item, details) = (&self.item, self.details_for(asker));
        let own = item.author == asker && !self.deleted;
        let in_scope = match query.scope {
            Scope::Public => item.details.public,
            Scope::Library => item.kind != Kind::Map && (own || item.official || self.adders.contains(&asker)),
            Scope::Own => own,
        };
        let passes = |filter: &str, value: &str| filter.is_empty() || filter.to_lowercase() == value.to_lowercase();
        let text = format!(" {} {} {} {}", details.name, details.category, details.tags.join(" "), item.author);
        let text = text.replace('.', " ").to_lowercase();
        in_scope
            && query.kind.is_none_or(|kind| kind == item.kind)
            && passes(&query.category, &details.category)
            && passes(&query.author, &item.author)
            && details.tags.iter().any(|tag| passes(&query.tag, tag))
            && query.text.to_lowercase().split_whitespace().all(|word| text.contains(&format!(" {word}")))
    }
}

fn random_details(random: &mut fastrand::Rng) -> Details {
    let public = random.u8(..4) > 0;
    let mut word = || random.choice(WORDS).unwrap().to_owned();
    Details {
        name: word() + " " + &word(),
        category: word(),
        tags: vec![word(), word()],
        licence: "MIT".into(),
        public,
    }
}

fn random_query(random: &mut fastrand::Rng) -> Query {
    let mut sometimes =
        |choices: &[&str]| (random.u8(..4) == 0).then(|| random.choice(choices).unwrap().to_uppercase());
    let [category, tag, author, first, second] = [&WORDS[..], &WORDS, &NAMES, &WORDS, &["m", "mos", "é", "oss", "b"]]
        .map(|it| sometimes(it).unwrap_or_default());
    Query {
        scope: random.choice([Scope::Public, Scope::Library, Scope::Own]).unwrap(),
        kind: random.choice(Kind::ALL).filter(|_| random.u8(..4) == 0),
        sort: random.choice([Sort::Recent, Sort::Popular, Sort::Size]).unwrap(),
        limit: Some(random.u32(1..20)),
        text: format!("{first} {second}"),
        after: None,
        category,
        tag,
        author,
    }
}

#[test]
fn after_any_history_the_pages_of_any_list_hold_just_what_they_should_in_order() {
    let (hub, mut random, mut known) = (Hub::new(), fastrand::Rng::with_seed(12), Vec::<Known>::new());
    let database = records::open(hub.data.root()).unwrap();
    database.execute_batch("BEGIN").unwrap();
    let users = NAMES.map(|name| accounts::create(&database, name, "").unwrap());
    let user = |name: &str| users.iter().find(|user| user.name == name).unwrap();
    for step in 0..1200 {
        let (actor, details) = (random.choice(NAMES).unwrap(), random_details(&mut random));
        if step % 6 == 0 {
            let (kind, content) =
                (random.choice(Kind::ALL).unwrap(), Content { bytes: random.u64(..40), ..Content::default() });
            let item = items::insert(&database, user(actor), kind, &details, None, &content).unwrap();
            known.push(Known { item, last_public: details, deleted: false, adders: Vec::new() });
            continue;
        }
        let it = random.choice(&mut known).unwrap();
        let (id, owner) = (it.item.id, user(&it.item.author));
        match random.u8(..16) {
            0 if items::delete(&database, owner, id).is_ok() => {
                (it.deleted, it.item.details.public, it.item.official) = (true, false, false);
            }
            1..=4 if !it.deleted => {
                it.item = items::set_details(&database, owner, id, &details).unwrap();
                if details.public {
                    it.last_public = details;
                }
            }
            5 => it.item.official |= items::set_official(&database, id, true).is_ok(),
            6..=7 => {
                library::remove(&database, user(actor), id).unwrap();
                it.adders.retain(|adder| *adder != actor);
            }
            _ if actor == owner.name || it.adders.contains(&actor) => {}
            _ => it.adders.extend(library::add(&database, user(actor), id, u64::MAX).ok().map(|()| actor)),
        }
    }
    let mut found = 0;
    for _ in 0..600 {
        let (asker, mut query, mut listed) = (random.choice(NAMES).unwrap(), random_query(&mut random), Vec::new());
        let mut wanted = Vec::from_iter(known.iter().rev().filter(|it| it.is_listed(asker, &query)));
        wanted.sort_by_key(|it| match query.sort {
            Sort::Recent => Reverse(0),
            Sort::Popular => Reverse(it.adders.len() as u64),
            Sort::Size => Reverse(it.item.bytes),
        });
        loop {
            let Page { items, next } = records::list(&database, Some(user(asker)), &query).unwrap();
            assert!(query.after.is_none() || !items.is_empty());
            listed.extend(items.into_iter().map(|item| (item.id, item.details.name)));
            query.after = next;
            if query.after.is_none() {
                break;
            }
        }
        let wanted = Vec::from_iter(wanted.iter().map(|it| (it.item.id, it.details_for(asker).name.clone())));
        assert_eq!(listed, wanted, "{asker}: {query:?}");
        found += listed.len();
    }
    assert!(found > 5000, "{found}");
}

#[test]
fn paging_neither_repeats_nor_skips_when_items_come_and_go_between_pages() {
    let hub = Hub::new();
    let user = hub.user("ana");
    let items = ["a", "b", "c", "d"].map(|name| user.upload(&texture(name, true)));
    let first: Page = user.ask("GET /api/items?limit=2&kind=&after=&sort=&scope=").json();
    user.delete(&items[2]);
    user.upload(&texture("e", true));
    assert_eq!(user.names(&format!("after={}", first.next.unwrap())), ["b", "a"]);
}

#[test]
fn what_is_searched_for_stays_text() {
    let hub = Hub::new();
    let (user, odd) = (hub.user("ana"), r#"50% "off"; DROP TABLE items --\"#);
    let mut upload = texture(odd, true);
    (upload.details.category, upload.details.tags) = ("a'b".into(), vec!["c++".into(), "two words".into()]);
    assert_eq!(user.upload(&upload).details, upload.details);
    user.upload(&texture("Straße ΟΔΟΣΤΡΩΜΑ", true));
    let found = |field, value| user.names(&serde_urlencoded::to_string([(field, value)]).unwrap());
    for (field, value) in [("text", odd), ("text", "\"off"), ("category", "A'B"), ("tag", "c++"), ("tag", "two words")]
    {
        assert_eq!(found(field, value), [odd], "{value}");
    }
    for value in ["%", "*", "\"", "x OR drop", "terms:drop", "NEAR(a b)", "' OR 1=1 --", "_public", "\0"] {
        for field in ["text", "tag", "category", "author"] {
            assert_eq!(found(field, value).len(), 0, "{field}: {value}");
        }
    }
    assert_eq!([found("tag", "c").len(), found("text", "STRASSE").len(), found("text", "οδος").len()], [0, 1, 1]);
}
