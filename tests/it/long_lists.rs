//! Long lists: finding one item, and what a version of the list costs.

use tilewright::geom::PixelPos;
use tilewright::model::{Id, Object, ObjectList, Shape, Shared, Shelf, Value};

#[test]
fn every_version_of_a_list_finds_its_own_objects_however_often_it_is_asked() {
    const IDS: u64 = 400;
    let mut random = fastrand::Rng::with_seed(1);
    let object = |id, x: usize| Object::new(Id(id), Shape::Point, PixelPos::new(x as f64, 0.0), PixelPos::ZERO);
    let mut versions = vec![ObjectList::from_iter((0..IDS / 2).map(|id| object(id, 0)))];
    for step in 1..200 {
        let (id, chosen) = (random.u64(..IDS), random.usize(..versions.len()));
        if random.bool() {
            versions.push(versions[chosen].clone());
        }
        let list = &mut versions[chosen];
        let is_new = list.get(Id(id)).is_none();
        match random.u8(..4) {
            0 if is_new => list.push(object(id, step)),
            1 if is_new => list.insert(random.usize(..=list.len()), [object(id, step).into()]),
            2 => _ = list.remove(|other| other.0 % 50 == id % 50),
            _ => list.update(|other| other == Id(id), |object| object.at.y = step as f64),
        }
        for list in [&versions[chosen], &versions[random.usize(..versions.len())], &versions[chosen]] {
            for id in (0..random.u8(..100)).map(|_| Id(random.u64(..IDS))) {
                assert_eq!(list.get(id), list.iter().find(|object| object.id == id), "step {step}");
            }
        }
        let [list, other] = [&versions[chosen], &versions[versions.len() - 1]];
        assert_eq!(list == other, list.iter().eq(other.iter()), "step {step}");
    }
}

#[test]
fn every_version_of_a_long_shelf_finds_its_own_items() {
    const IDS: u64 = 300;
    let mut random = fastrand::Rng::with_seed(2);
    let item = |id, x: usize| Object::new(id, Shape::Point, PixelPos::new(x as f64, 0.0), PixelPos::ZERO);
    let mut versions = vec![Shelf::<Object>::from_iter((0..IDS / 2).map(|id| item(Id(id), 0)))];
    for step in 1..400 {
        let ([id, other], chosen) = ([(); 2].map(|()| Id(random.u64(..IDS))), random.usize(..versions.len()));
        if random.u8(..8) == 0 {
            versions.push(versions[chosen].clone());
        }
        let shelf = &mut versions[chosen];
        let is_new = shelf.get(id).is_none();
        match random.u8(..6) {
            0 if is_new => shelf.insert(random.usize(..=shelf.len()), item(id, step)),
            1 if is_new => shelf.get_mut(other).into_iter().for_each(|item| item.id = id),
            2 => _ = shelf.remove(id),
            _ => shelf.put(item(id, step)),
        }
        for shelf in [&versions[chosen], &versions[random.usize(..versions.len())], &versions[chosen]] {
            for id in (0..random.u8(..100)).map(|_| Id(random.u64(..IDS))).chain([id, other]) {
                assert_eq!(shelf.get(id), shelf.iter().find(|item| item.id == id), "step {step}");
            }
        }
    }
}

#[test]
fn a_renamed_object_is_found_by_its_new_name_alone() {
    let named =
        |id| Object { name: "door".into(), ..Object::new(Id(id), Shape::Point, PixelPos::ZERO, PixelPos::ZERO) };
    let mut list = ObjectList::from_iter((0..3).map(named));
    list.update(|id| id == Id(1), |object| object.name = "gate".into());
    let ids = |name| Vec::from_iter(list.named(name).map(|object| object.id.0));
    assert_eq!([ids("door"), ids("gate"), ids("Door")], [vec![0, 2], vec![1], vec![]]);
}

#[test]
fn a_version_is_charged_for_the_texts_and_points_of_the_objects_that_changed() {
    let object = |id| {
        let line = Shape::Polyline(vec![PixelPos::ZERO; 100]);
        let mut object = Object::new(Id(id), line, PixelPos::ZERO, PixelPos::ZERO);
        object.properties.insert("story".into(), Value::List(vec![Value::Text("x".repeat(8400))]));
        object
    };
    let before = ObjectList::from_iter((0..3000).map(object));
    let mut after = before.clone();
    after.update(|id| id.0 < 2500, |object| object.at.x += 1.0);
    assert!((10_000..11_000).contains(&(after.bytes_apart_from(&before) / 2500)));
}
