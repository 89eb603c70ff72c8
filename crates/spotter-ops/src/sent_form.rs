//! Making a form act once, however often it is sent and to whichever copy of the server.
//!
//! The first request claims a row, and leaves its answer there for any repeat. An answer may hold
//! a new token or a patient's notes, so it is encrypted with a key that is made from the request,
//! which is never stored. The request has a random part, so neither can be guessed from the row.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::SignedDuration;
use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use ring::error::Unspecified;
use ring::rand::{SystemRandom, generate};
use sha2::{Digest, Sha256};
use spotter_core::code::Code;
use spotter_store::SentForm;
use tokio::time::sleep;

use crate::accounts::Reception;
use crate::accounts::secrets::new_secret;
use crate::{Context, Error, ErrorKind, Result};

/// How long a form is remembered.
pub const MEMORY: SignedDuration = SignedDuration::from_hours(12);
/// A repeat waits for the first request's answer for about half a minute.
const MOST_LOOKS: usize = 300;
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The random part of a request, for a page to put in its forms.
pub fn new_key() -> String {
    new_secret("")
}

/// One request that sends a form.
pub struct Sending {
    context: Context,
    hash: String,
    cipher: LessSafeKey,
}

impl Sending {
    /// Requests are the same if all their `parts` are.
    pub fn of<'a>(
        reception: &Reception,
        parts: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Self> {
        let mut request = Sha256::new();
        for part in parts {
            request.update((part.len() as u64).to_be_bytes());
            request.update(part);
        }
        let derived = |purpose: &str| request.clone().chain_update(purpose).finalize();
        let key = UnboundKey::new(&CHACHA20_POLY1305, &derived("key")).map_err(cipher_failed)?;
        Ok(Self {
            context: reception.root.clone(),
            hash: BASE64_STANDARD.encode(derived("row")),
            cipher: LessSafeKey::new(key),
        })
    }

    /// The first request's answer, once it has one. With none, this request is the first, and
    /// must end with [`Sending::answered`] or [`Sending::failed`].
    ///
    /// A first request that died with its server may have acted, so nobody takes its place.
    pub async fn claim(&self) -> Result<Option<Vec<u8>>> {
        let mut forms = self.context.database().visitors();
        for _ in 0..MOST_LOOKS {
            let now = self.context.now();
            match forms.sent_form(&self.hash, now).await? {
                Some(SentForm::Answered(sealed)) => {
                    return self.open(&sealed).map(Some).map_err(cipher_failed);
                }
                None if forms.claim_form(&self.hash, [now, now + MEMORY]).await? => {
                    return Ok(None);
                }
                _ => sleep(BETWEEN_LOOKS).await,
            }
        }
        let message = "this was sent already, and may have worked; open the page afresh to see";
        Err(Error::new(ErrorKind::Conflict, Code::IdempotencyConflict, message))
    }

    pub async fn answered(self, answer: Vec<u8>) -> Result<()> {
        let sealed = self.seal(answer).map_err(cipher_failed)?;
        Ok(self.context.database().visitors().answer_form(&self.hash, &sealed).await?)
    }

    /// Lets the same form be tried again.
    pub async fn failed(self) -> Result<()> {
        Ok(self.context.database().visitors().forget_form(&self.hash).await?)
    }

    fn seal(&self, mut answer: Vec<u8>) -> Result<String, Unspecified> {
        let nonce: [u8; NONCE_LEN] = generate(&SystemRandom::new())?.expose();
        let unique = Nonce::assume_unique_for_key(nonce);
        self.cipher.seal_in_place_append_tag(unique, Aad::empty(), &mut answer)?;
        Ok(BASE64_STANDARD.encode([nonce.as_slice(), &answer].concat()))
    }

    fn open(&self, sealed: &str) -> Result<Vec<u8>, Unspecified> {
        let mut bytes = BASE64_STANDARD.decode(sealed).map_err(|_| Unspecified)?;
        let (nonce, answer) = bytes.split_at_mut_checked(NONCE_LEN).ok_or(Unspecified)?;
        let nonce = Nonce::try_assume_unique_for_key(nonce)?;
        Ok(self.cipher.open_in_place(nonce, Aad::empty(), answer)?.to_vec())
    }
}

fn cipher_failed(_: Unspecified) -> Error {
    Error::new(ErrorKind::Internal, Code::Internal, "a form's answer can't be sealed or opened")
}
