//! The page and its requests. They are answered only to whoever was given the address.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use oxhttp::Server;
use oxhttp::model::header::{self, HeaderName, HeaderValue};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use serde::Deserialize;

use super::edit::Edit;
use super::id::Id;
use super::session::Session;
use crate::cli::failure::Failure;
use crate::cli::report;

const SCRIPT: &str = concat!(
    include_str!("server.js"),
    include_str!("corners.js"),
    include_str!("actions.js"),
    include_str!("editor.js")
);
const TEXT: &str = "text/plain; charset=utf-8";
/// Many times the longest edit.
const MAX_REQUEST_BYTES: u64 = 4096;

#[derive(Deserialize)]
struct Posted {
    /// Of the case as the person saw it.
    version: u32,
    edit: Edit,
}

struct Site {
    session: Arc<Session>,
    host: String,
    token: String,
}

/// Starts to answer requests, and returns the page's address. Port 0 is any that is free.
pub fn serve(session: Arc<Session>, port: u16) -> Result<String, Failure> {
    let refused = |error| Failure::usage(format!("cannot listen on port {port}: {error}"));
    // The server does not tell which port it was given, so a free one is found first.
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.local_addr());
    let (socket, mut random) = (free.map_err(refused)?, [0; 16]);
    getrandom::fill(&mut random).map_err(Failure::usage)?;
    let token = format!("{:032x}", u128::from_le_bytes(random));
    let address = format!("http://{socket}/{token}/");
    // Browsers leave out the usual port.
    let host = socket.to_string().trim_end_matches(":80").to_owned();
    let site = Site { session, host, token };
    Server::new(move |request| site.answer(request)).bind(socket).spawn().map_err(refused)?;
    Ok(address)
}

impl Site {
    fn answer(&self, request: &mut Request<Body>) -> Response<Body> {
        let Some(path) = self.admitted_path(request) else {
            let advice = "Open the address that sudolens review printed last.";
            return response(StatusCode::FORBIDDEN, TEXT, advice.into());
        };
        match self.route(&path, request) {
            Ok(Some((kind, bytes))) => response(StatusCode::OK, kind, bytes),
            Ok(None) => response(StatusCode::NOT_FOUND, TEXT, "There is no such page.".into()),
            Err(failure) => {
                response(StatusCode::UNPROCESSABLE_ENTITY, TEXT, failure.message.into())
            }
        }
    }

    /// What follows the token. Another site's page would come with its own `Origin`, or with its
    /// own name as the `Host` if it has pointed that at this machine.
    fn admitted_path(&self, request: &Request<Body>) -> Option<String> {
        let (token, path) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        let all = |name| request.headers().get_all(name).into_iter();
        let is_own_host = all(header::HOST).eq([&self.host]);
        let is_own_origin = all(header::ORIGIN).all(|it| *it == format!("http://{}", self.host));
        // With no early exit, the time that this takes does not tell how much of a guess is right.
        let differences = token.bytes().zip(self.token.bytes()).fold(0, |all, (a, b)| all | a ^ b);
        let has_token = token.len() == self.token.len() && differences == 0;
        (is_own_host && is_own_origin && has_token).then(|| path.to_owned())
    }

    /// The content's type, and its bytes.
    fn route(
        &self,
        path: &str,
        request: &mut Request<Body>,
    ) -> Result<Option<(&'static str, Vec<u8>)>, Failure> {
        let since = request.uri().query().and_then(|it| it.strip_prefix("since=")?.parse().ok());
        let (since, session) = (since.unwrap_or(0), &self.session);
        let (kind, id) = path.split_once('/').unwrap_or((path, ""));
        let answer = match (request.method(), kind, Id::parse(id)) {
            (&Method::GET, "", None) => {
                return Ok(Some(("text/html; charset=utf-8", report::page(SCRIPT).into())));
            }
            (&Method::GET, "pictures", Some(id)) => {
                return Ok(Some(("image/jpeg", session.picture(id)?)));
            }
            (&Method::GET, "cases", None) => session.heads(),
            (&Method::GET, "cases", Some(id)) => session.case(id, since)?,
            (&Method::POST, "cases", Some(id)) => {
                let posted = serde_json::from_reader(request.body_mut().take(MAX_REQUEST_BYTES));
                let Posted { version, edit } = posted.map_err(Failure::usage)?;
                session.edit(id, version, &edit, since)?
            }
            _ => return Ok(None),
        };
        Ok(Some(("application/json", serde_json::to_vec(&answer).map_err(Failure::usage)?)))
    }
}

fn response(status: StatusCode, kind: &'static str, bytes: Vec<u8>) -> Response<Body> {
    let headers: [(HeaderName, _); 5] = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
    ];
    let mut response = Response::new(bytes.into());
    *response.status_mut() = status;
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}
