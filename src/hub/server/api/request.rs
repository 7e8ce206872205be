//! The parts of a request. Each refuses in the protocol's own shape, which axum's extractors would not.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout_at};

use crate::hub::bytes_in_words;
use crate::hub::protocol::Query;
use crate::hub::server::Hub;
use crate::hub::server::connections::Peer;
use crate::hub::server::fault::{Fault, Result};
use crate::hub::server::records::accounts::{self, User};
use crate::hub::server::throttle::Address;
use crate::model::Id;

/// Of every body but an upload's.
const JSON_BYTES: u64 = 16_000;
const SLOWEST_BYTES_PER_SECOND: f64 = 16_384.0;

/// The account whose token the request carries.
pub struct SignedIn {
    pub user: User,
    pub token: String,
}

impl FromRequestParts<Arc<Hub>> for SignedIn {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self> {
        let token = bearer(parts).ok_or_else(Fault::signed_out)?.to_owned();
        let unknown = || Fault::unauthorised("you have been signed out; sign in again");
        let find =
            move |database: &_| Ok(Self { user: accounts::with_token(database, &token)?.ok_or_else(unknown)?, token });
        hub.records.read(find).await
    }
}

/// Any other scheme is meant for a proxy in front.
fn bearer(parts: &Parts) -> Option<&str> {
    let value = parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = value.split_once(' ').unwrap_or((value, ""));
    scheme.eq_ignore_ascii_case("Bearer").then(|| token.trim())
}

/// `None` for a stranger. A token that is no longer good is refused, so that its holder learns of it.
pub struct Asker(pub Option<User>);

impl FromRequestParts<Arc<Hub>> for Asker {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self> {
        if bearer(parts).is_none() {
            return Ok(Self(None));
        }
        Ok(Self(Some(SignedIn::from_request_parts(parts, hub).await?.user)))
    }
}

impl FromRequestParts<Arc<Hub>> for Address {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self> {
        // The proxy appends the address that it saw. Those before it are the client's own claims.
        let forwarded = || {
            let list = parts.headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
            str::from_utf8(list.rsplit(|&byte| byte == b',').next()?).ok()?.trim().parse().ok()
        };
        let peer = || parts.extensions.get::<Peer>().map(|peer| peer.0);
        let ip = hub.options.behind_proxy.then(forwarded).flatten().or_else(peer);
        ip.map(Self::of).ok_or_else(|| Fault::internal("a request has no address"))
    }
}

pub struct ItemId(pub Id);

impl FromRequestParts<Arc<Hub>> for ItemId {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self> {
        let Path(id) = Path::from_request_parts(parts, hub).await.map_err(|_| Fault::no_such_item())?;
        Ok(Self(id))
    }
}

/// A parameter with no value is left out, as a form sends all of its fields.
pub struct ListQuery(pub Query);

impl FromRequestParts<Arc<Hub>> for ListQuery {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Hub>) -> Result<Self> {
        let pairs = parts.uri.query().unwrap_or_default().split('&');
        let filled = pairs.filter(|pair| pair.split_once('=').is_some_and(|(_, value)| !value.is_empty()));
        let query = serde_urlencoded::from_str(&Vec::from_iter(filled).join("&"));
        query.map(Self).map_err(|error| Fault::invalid(format!("the query is not valid: {error}")))
    }
}

pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Hub>> for JsonBody<T> {
    type Rejection = Fault;

    async fn from_request(request: Request, hub: &Arc<Hub>) -> Result<Self> {
        // Another site's page cannot send this type, so it cannot have its visitors register or guess passwords.
        let media_type = request.headers().get(header::CONTENT_TYPE).map(|value| value.as_bytes().to_ascii_lowercase());
        if !media_type.is_some_and(|media_type| media_type.starts_with(b"application/json")) {
            return Err(Fault::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send `Content-Type: application/json`"));
        }
        let too_large =
            || Fault::too_large(format!("the request is larger than {}, the limit", bytes_in_words(JSON_BYTES)));
        let mut body = Vec::new();
        copy_body(request.into_body(), &mut body, JSON_BYTES, hub.options.patience).await?.ok_or_else(too_large)?;
        serde_json::from_slice(&body)
            .map(Self)
            .map_err(|error| Fault::invalid(format!("the request is not valid: {error}")))
    }
}

/// `None` as soon as it is known to be over `most_bytes`. Each byte buys the sender time, up to `patience` ahead.
pub async fn copy_body(
    mut body: Body,
    out: &mut (impl AsyncWrite + Unpin),
    most_bytes: u64,
    patience: Duration,
) -> Result<Option<()>> {
    let (mut bytes, mut deadline) = (0u64, Instant::now() + patience);
    let too_slow = |_| Fault::new(StatusCode::REQUEST_TIMEOUT, "the request came too slowly; try again");
    while bytes.saturating_add(body.size_hint().lower()) <= most_bytes {
        let next = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
        let Some(frame) = timeout_at(deadline, next).await.map_err(too_slow)? else {
            return Ok(Some(out.flush().await?));
        };
        let data = frame.map_err(|_| Fault::invalid("the request was cut short"))?.into_data().unwrap_or_default();
        let earned = Duration::from_secs_f64(data.len() as f64 / SLOWEST_BYTES_PER_SECOND);
        out.write_all(&data).await?;
        bytes += data.len() as u64;
        deadline = (deadline + earned).min(Instant::now() + patience);
    }
    Ok(None)
}
