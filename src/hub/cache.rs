//! What this computer keeps of hubs, so that the library and lightweight maps work offline.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::protocol::{Item, Kind, Session};
use super::{Address, Cause, Client, Definition, HubError, SharedPicture};
use crate::art;
use crate::format::native::{Form, Saved};
use crate::format::{Disk, FileError, Files, write_atomically};
use crate::model::{Credit, Document, Id, Image, sha256};

const MEMBERSHIP: &str = "membership.json";

/// The hub that the user has connected to, and their place on it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Membership {
    pub hub: Address,
    pub session: Option<Session>,
    pub library: Vec<Item>,
}

impl Membership {
    /// The token goes only to the hub that gave it.
    pub fn client_for(membership: Option<&Self>, hub: &Address) -> Client {
        let session = membership.filter(|it| it.hub == *hub).and_then(|it| it.session.as_ref());
        Client::new(hub.clone(), session.map(|session| session.token.clone()))
    }
}

/// A folder of pictures by their hash. As [`Files`], it is the disk, with the pictures that were fetched before.
/// What has been damaged counts as absent. The default one has no folder, and keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder) }
    }

    /// With the user's data and not their caches, which are cleared unasked.
    pub fn of_user() -> Self {
        Self { folder: ProjectDirs::from("", "", "Tilewright").map(|folders| folders.data_local_dir().join("hub")) }
    }

    pub fn membership(&self) -> Option<Membership> {
        serde_json::from_slice(&self.stored(MEMBERSHIP)?).ok()
    }

    pub fn keep_membership(&self, membership: &Membership) -> Result<(), FileError> {
        self.store(MEMBERSHIP, &serde_json::to_vec(membership).unwrap_or_default())
    }

    /// Asks their hubs for the pictures that a lightweight map is without. Gives those that came, and why others did not.
    pub fn fetch_missing(&self, document: &Document, membership: Option<&Membership>) -> (Vec<Image>, Vec<String>) {
        let (mut images, mut failures, mut silent) = (Vec::new(), Vec::new(), Vec::new());
        for SharedPicture { image, hub, item } in SharedPicture::missing_from(document) {
            if silent.contains(&hub) {
                continue;
            }
            let fetch = |member| self.picture(&Membership::client_for(member, &hub), item, &image.name, &image.sha256);
            // A token that has lapsed is refused even for what a stranger may have.
            let as_stranger = |error: HubError| match error.cause {
                Cause::Unauthorised => fetch(None).map_err(|_| error),
                _ => Err(error),
            };
            match fetch(membership).or_else(as_stranger) {
                Ok(fetched) => images.push(Image { data: fetched.data, ..image }),
                Err(error) if error.cause == Cause::Unavailable => {
                    failures.push(error.to_string());
                    silent.push(hub);
                }
                Err(error) => failures.push(format!("the picture {:?} was not fetched: {error}", image.name)),
            }
        }
        (images, failures)
    }

    /// The picture of an asset, credited to its author, and the rest of it.
    pub fn asset(&self, client: &Client, item: &Item) -> Result<(Image, Definition), HubError> {
        let (author, licence) = (item.author.clone(), item.details.licence.clone());
        let credit = Some(Credit { author, licence, address: client.address().file_of(item.id) }.into());
        let image = Image { credit, ..self.picture(client, item.id, &item.details.name, &item.sha256)? };
        Ok((image, self.definition(client, item)?))
    }

    /// Fetches whatever of an asset is not here yet, and reads none of the rest.
    pub fn keep_asset(&self, client: &Client, item: &Item) -> Result<(), HubError> {
        let lacks = |name: &str| self.folder.as_ref().is_some_and(|folder| !folder.join(name).exists());
        if lacks(&picture_name(&item.sha256)) {
            self.keep_picture(&client.file(item.id, &item.sha256)?)?;
        }
        if lacks(&part_name("definition", client, item)) {
            self.definition(client, item)?;
        }
        let thumbnail = part_name("thumbnail", client, item);
        if lacks(&thumbnail) {
            self.store(&thumbnail, &client.thumbnail(item.id)?)?;
        }
        Ok(())
    }

    /// Keeps nothing, since most of what is browsed is never used.
    pub fn thumbnail(&self, client: &Client, item: &Item) -> Result<Image, HubError> {
        let load = |bytes| art::load_image(&item.details.name, bytes).map_err(HubError::refused);
        let stored = self.stored(&part_name("thumbnail", client, item)).and_then(|bytes| load(bytes).ok());
        stored.map_or_else(|| load(client.thumbnail(item.id)?), Ok)
    }

    /// Like [`Form::save`]. The pictures that a lightweight map leaves out stay here, whatever becomes of their hub.
    pub fn save(&self, form: Form, document: &Document, path: &Path) -> Result<Saved, FileError> {
        let left_out = document.images.iter().filter(|image| form == Form::Lightweight && image.address().is_some());
        for image in left_out.filter(|image| self.shared(image).is_none()) {
            image.data.iter().try_for_each(|data| self.keep_picture(&data.0))?;
        }
        form.save(document, path)
    }

    fn picture(&self, client: &Client, item: Id, name: &str, hash: &str) -> Result<Image, HubError> {
        let bytes = match self.stored_picture(hash) {
            Some(bytes) => bytes,
            None => client.file(item, hash).and_then(|bytes| Ok(self.keep_picture(&bytes).map(|()| bytes)?))?,
        };
        art::load_image(name, bytes).map_err(HubError::refused)
    }

    fn definition(&self, client: &Client, item: &Item) -> Result<Definition, HubError> {
        if item.kind == Kind::Texture {
            return Ok(Definition::default());
        }
        let name = part_name("definition", client, item);
        if let Some(stored) = self.stored(&name).and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
            return Ok(stored);
        }
        let definition = client.definition(item.id)?;
        self.store(&name, &serde_json::to_vec(&definition).map_err(HubError::refused)?)?;
        Ok(definition)
    }

    fn stored_picture(&self, hash: &str) -> Option<Vec<u8>> {
        self.stored(&picture_name(hash)).filter(|bytes| sha256(bytes) == hash)
    }

    fn keep_picture(&self, bytes: &[u8]) -> Result<(), FileError> {
        self.store(&picture_name(&sha256(bytes)), bytes)
    }

    fn stored(&self, name: &str) -> Option<Vec<u8>> {
        Disk.read(&self.folder.as_ref()?.join(name)).ok()
    }

    fn store(&self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let mut builder = fs::DirBuilder::new();
        // It holds a token and private art.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(|error| FileError::io(folder, &error))?;
        write_atomically(&folder.join(name), |out| out.write_all(bytes))
    }
}

/// The hash comes from a map or a hub, and must not be able to name another file.
fn picture_name(hash: &str) -> String {
    "picture-".chars().chain(hash.chars().filter(char::is_ascii_hexdigit)).collect()
}

fn part_name(part: &str, client: &Client, item: &Item) -> String {
    format!("{part}-{}", Id::hashed(client.address().file_of(item.id)).derive(&item.sha256))
}

impl Files for Cache {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        Disk.list(folder)
    }

    fn shared(&self, image: &Image) -> Option<Vec<u8>> {
        self.stored_picture(&image.sha256)
    }
}
