//! The JSON routes. `docs/hub-api.md` describes each.

mod accounts;
mod files;
mod items;
mod request;

use std::sync::Arc;

use axum::Router;
use axum::http::{Method, StatusCode};
use axum::routing::{delete, get, post, put};

pub use request::{ItemId, ListQuery, copy_body};

use super::Hub;
use super::fault::Fault;

type Shared = axum::extract::State<Arc<Hub>>;

pub fn routes() -> Router<Arc<Hub>> {
    Router::new()
        .route("/api", get(accounts::about))
        .route("/api/accounts", post(accounts::register))
        .route("/api/account", get(accounts::account))
        .route("/api/account/password", put(accounts::change_password))
        .route("/api/sessions", post(accounts::sign_in).delete(accounts::sign_out_everywhere))
        .route("/api/session", delete(accounts::sign_out))
        .route("/api/items", get(items::list).post(items::upload))
        .route("/api/items/{id}", get(items::item).put(items::edit).delete(items::delete))
        .route("/api/items/{id}/definition", get(items::definition))
        .route("/api/items/{id}/file", get(files::file).put(items::publish_again))
        .route("/api/items/{id}/thumbnail", get(files::thumbnail))
        .route("/api/items/{id}/picture", get(files::picture))
        .route("/api/library/{id}", put(items::add_to_library).delete(items::remove_from_library))
}

pub async fn wrong_method(method: Method) -> Fault {
    Fault::new(StatusCode::METHOD_NOT_ALLOWED, format!("this route does not take {method}"))
}
