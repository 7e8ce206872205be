//! The life of a file: received, inspected, stored, recorded, and deleted once nothing uses it.
//!
//! A file is on disk before the record that names it is committed, and that before the uploader hears of success. It is
//! noted as loose before it is stored, so a kill at any point leaves nothing that [`collect`] will not find.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use tokio::io::AsyncSeekExt;
use tokio::task::block_in_place;

use super::Hub;
use super::api::copy_body;
use super::fault::{Fault, Result};
use super::inspect::{DEFINITION_BYTES, Inspected, Job, file_too_large, inspect};
use super::records::accounts::User;
use super::records::files;
use super::records::items::{self, Content};
use super::store::Blob;
use crate::hub::protocol::Item;
use crate::model::Id;

const COLLECTION_INTERVAL: Duration = Duration::from_secs(1);
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(30);

/// Takes a new item, or a new file for the map `replaced`.
pub async fn receive(hub: Arc<Hub>, user: User, replaced: Option<Id>, body: Body) -> Result<Item> {
    let own_turn = hub.uploaders.wait(user.number).await?;
    let job = Job { bare_map: replaced.is_some(), most_file_bytes: hub.options.upload_bytes };
    let as_json = job.most_file_bytes.div_ceil(3) * 4 + DEFINITION_BYTES;
    let most_bytes = if job.bare_map { job.most_file_bytes } else { as_json };
    // It waits on the disk, so a slow sender holds up only its own account.
    let mut file = tokio::fs::File::from_std(block_in_place(|| hub.folder.nameless_file())?);
    let copied = copy_body(body, &mut file, most_bytes, hub.options.patience).await?;
    copied.ok_or_else(|| file_too_large(job.most_file_bytes))?;
    file.rewind().await?;
    let (body, turns) = (file.into_std().await, (own_turn, hub.uploads.clone().acquire_owned().await?));
    // As a task, it is not dropped half way if the client hangs up.
    tokio::spawn(async move {
        let (_turns, inspector) = (turns, hub.options.inspector.clone());
        let inspection = hub.inspections.run(move || {
            let inspected = match inspector {
                Some(inspector) => inspector.inspect(job, body),
                None => inspect(job, body),
            }?;
            Ok((content_of(&inspected), inspected))
        });
        let ((content, blobs), inspected) = inspection.await?;
        keep(&hub, user, replaced, inspected, content, blobs).await
    })
    .await?
}

fn content_of(inspected: &Inspected) -> (Content, Vec<Blob>) {
    let [file, thumbnail] = [&inspected.file, &inspected.thumbnail].map(|bytes| Blob::new(bytes.0.clone()));
    let picture = inspected.picture.as_ref().map(|bytes| Blob::new(bytes.0.clone()));
    let extra_bytes =
        inspected.definition.as_ref().map_or(0, String::len) + picture.as_ref().map_or(0, |blob| blob.bytes.len());
    let content = Content {
        size: inspected.size,
        media_type: inspected.media_type.clone(),
        bytes: file.bytes.len() as u64,
        charged_bytes: (file.bytes.len() + extra_bytes) as u64,
        file: file.sha256.clone(),
        thumbnail: thumbnail.sha256.clone(),
        picture: picture.as_ref().unwrap_or(&file).sha256.clone(),
    };
    (content, [file, thumbnail].into_iter().chain(picture).collect())
}

async fn keep(
    hub: &Hub,
    user: User,
    replaced: Option<Id>,
    Inspected { kind, details, definition, .. }: Inspected,
    content: Content,
    blobs: Vec<Blob>,
) -> Result<Item> {
    let (folder, needed, quota) = (hub.folder.clone(), content.charged_bytes, hub.options.quota_bytes);
    let hold = tokio::task::spawn_blocking(move || folder.hold_files()).await??;
    let (hashes, uploader) = (Vec::from_iter(blobs.iter().map(|blob| blob.sha256.clone())), user.clone());
    hub.records
        .write(move |database| {
            // The check that counts is in the commit below. This one spares the disk what would be refused.
            items::check_room(database, &uploader, needed, replaced, quota)?;
            files::loosen(database, &hashes)
        })
        .await?;
    for blob in &blobs {
        hub.store.put(blob).await?;
    }
    let recorded = hub.records.write(move |database| {
        items::check_room(database, &user, needed, replaced, quota)?;
        let item = match replaced {
            Some(id) => items::replace_content(database, &user, id, &content),
            None => items::insert(database, &user, kind, &details, definition.as_deref(), &content),
        }?;
        // Handing the hold back keeps it until after the commit, whatever becomes of this task.
        Ok((item, hold))
    });
    Ok(recorded.await?.0)
}

/// Deletes unused files for as long as the hub runs. It polls, since the operator's commands are other processes.
pub async fn collect(hub: Arc<Hub>) {
    tokio::join!(collect_unfinished(&hub), collect_unused(&hub));
}

/// A backup may hold the files as the hub starts, and so may a child of the hub that was killed.
async fn collect_unfinished(hub: &Hub) {
    while !block_in_place(|| hub.folder.remove_unfinished_files()).inspect_err(Fault::log).unwrap_or(true) {
        tokio::time::sleep(COLLECTION_INTERVAL).await;
    }
}

async fn collect_unused(hub: &Hub) {
    loop {
        match collect_some(hub).await {
            Ok(true) => {}
            Ok(false) => tokio::time::sleep(COLLECTION_INTERVAL).await,
            Err(fault) => {
                fault.log();
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

/// Whether there may be more to do at once.
async fn collect_some(hub: &Hub) -> Result<bool> {
    if !hub.records.read(files::any_loose).await? {
        return Ok(false);
    }
    let Some(_hold) = hub.folder.hold_files_alone()? else { return Ok(false) };
    let (mut deleted, mut outcome) = (Vec::new(), Ok(true));
    for sha256 in hub.records.write(files::some_unused).await? {
        if let Err(fault) = hub.store.delete(&sha256).await {
            outcome = Err(fault);
            break;
        }
        deleted.push(sha256);
    }
    hub.records.write(move |database| files::forget(database, &deleted)).await?;
    outcome
}
