//! Finding objects by identity, which changes its method once a list is asked often.

use tilewright::geom::PixelPos;
use tilewright::model::{Id, Object, ObjectList, Shape};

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
        match random.u8(..4) {
            0 => list.push(object(id, step)),
            1 => list.insert(random.usize(..=list.len()), [object(id, step).into()]),
            2 => _ = list.remove(|other| other.0 % 50 == id % 50),
            _ => list.update(|other| other == Id(id), |object| object.at.y = step as f64),
        }
        for list in [&versions[chosen], &versions[random.usize(..versions.len())], &versions[chosen]] {
            for id in (0..random.u8(..100)).map(|_| Id(random.u64(..IDS))) {
                assert_eq!(list.get(id), list.iter().find(|object| object.id == id), "step {step}");
            }
        }
    }
}
