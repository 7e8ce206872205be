use std::path::Path;

use tilewright::edit::templates::{SAMPLES, TEMPLATES};

#[test]
fn every_sample_and_template_has_a_start_an_exit_and_the_art_of_the_assets_folder() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    for built_in in SAMPLES.iter().chain(TEMPLATES) {
        let document = built_in.document().unwrap();
        for class in ["start", "exit"] {
            assert!(
                document.levels.first().unwrap().objects().any(|(_, object)| object.class == class),
                "{}",
                built_in.name
            );
        }
        for image in &document.images {
            let source =
                [assets.join(&image.name), assets.join("scenery").join(&image.name)].into_iter().find(|it| it.exists());
            let is_current = source.is_none_or(|path| std::fs::read(path).unwrap() == *image.data.as_ref().unwrap().0);
            assert!(is_current, "{} holds an old copy of {}", built_in.name, image.name);
        }
    }
}
