//! Who has left a gym, and who isn't coming to a class. A status that isn't known here is neither.

use spotter_core::catalog::Joint;
use spotter_core::vocab::Vocabulary;

use super::{Role, Roles, has_any, words};
use crate::table::{Row, cell};

const CANCELLED: &str = "cancelled canceled cancel storniert annule annulee annullato annullata \
    cancelado cancelada 取消";
/// A membership that is paused, frozen or suspended goes on.
const LAPSED: &str = "inactive expired terminated archived deleted deactivated former ex alumni \
    alumnus churned lost lapsed ended completed declined lead prospect non nonmember \
    inaktiv gekundigt ausgetreten abgelaufen ehemalig* inactivo inactiva baja vencido vencida \
    caducado inactif resilie resiliee expire expiree inattivo inattiva scaduto scaduta disdetto \
    cessato inativo inativa expirado 停用 过期 過期 退会 退會 终止 終止 失效";
const ABSENT: &str =
    "waitlist* waiting wait noshow absent warteliste attente espera attesa 候补 候補";
/// With one of these, it has not happened.
const NOT_YET: &str = "pending scheduled will active not";

/// `3 classes left` and `Left knee injury` don't say so.
fn has_left(words: &[String]) -> bool {
    words.iter().position(|word| word == "left").is_some_and(|at| {
        let is_count = at > 1 && words[at - 2].starts_with(char::is_numeric);
        !is_count && words.get(at + 1).is_none_or(|next| Joint::parse(next).is_err())
    })
}

impl Roles {
    /// What the row says, if it says that they are no member now.
    pub fn lapse(&self, header: &Row, row: &Row) -> Option<String> {
        let has_lapsed = |words: &[String]| {
            words == ["not", "active"]
                || ((has_any(words, LAPSED) || has_left(words) || has_any(words, CANCELLED))
                    && !has_any(words, NOT_YET))
        };
        let is_off =
            |&at: &usize| !row.cell(at).is_empty() && cell::yes_or_no(row.cell(at)) == Ok(false);
        self.status(row, Role::MemberStatus, has_lapsed)
            .or_else(|| self.all(Role::IsActive).find(is_off).map(|_| "inactive".to_owned()))
            .or_else(|| self.ticked(header, row, Role::IsInactive))
            .or_else(|| self.ticked(header, row, Role::IsCancelled))
    }

    /// What the row says, if it says that they have no place in the class.
    pub fn absence(&self, header: &Row, row: &Row) -> Option<String> {
        let is_absent = |words: &[String]| {
            words == ["no", "show"]
                || ((has_any(words, ABSENT) || has_any(words, CANCELLED))
                    && !has_any(words, NOT_YET))
        };
        self.status(row, Role::BookingStatus, is_absent)
            .or_else(|| self.ticked(header, row, Role::IsCancelled))
    }

    fn status(&self, row: &Row, role: Role, fits: impl Fn(&[String]) -> bool) -> Option<String> {
        let mut cells = self.all(role).chain(self.all(Role::Status)).map(|at| row.cell(at));
        cells.find(|cell| fits(&words(cell))).map(str::to_lowercase)
    }

    fn ticked(&self, header: &Row, row: &Row, role: Role) -> Option<String> {
        let column = self.all(role).find(|&at| cell::yes_or_no(row.cell(at)) == Ok(true))?;
        Some(words(header.cell(column)).join(" "))
    }
}
