//! Who acts, in what role, and the trace that they leave on a person's health data.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::UserId;
use crate::vocabulary;

vocabulary! {
    Role as "role" {
        Owner = "owner", Coach = "coach", Clinician = "clinician", Client = "client",
        /// A paired TV. No account has this role.
        Screen = "screen",
    }
}

impl Role {
    /// Any person. A screen is none, so it may do only what names it.
    pub const ANYONE: &[Role] = &[Role::Owner, Role::Coach, Role::Clinician, Role::Client];
    pub const STAFF: &[Role] = &[Role::Owner, Role::Coach, Role::Clinician];
    /// A client sees only their own.
    pub const SEE_ASSESSMENTS: &[Role] = &[Role::Clinician, Role::Client];
    pub const SEE_THE_FLOOR: &[Role] = &[Role::Owner, Role::Coach, Role::Clinician, Role::Screen];
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Actor {
    /// For the `client` role, their id as an athlete. For a screen, its own.
    pub id: UserId,
    pub role: Role,
    /// An assistant acting for a person. It may add a limit and never lift one.
    pub is_assistant: bool,
}

/// Shows that a member of staff is acting, and not through an assistant.
///
/// Whatever can lift a limit takes one, and only [`Actor::in_person`] makes one.
#[derive(Debug, Clone, Copy)]
pub struct InPerson(());

impl Actor {
    pub fn in_person(&self) -> Option<InPerson> {
        (!self.is_assistant && Role::STAFF.contains(&self.role)).then_some(InPerson(()))
    }

    pub fn may_lift_limits(&self) -> bool {
        self.in_person().is_some()
    }
}

/// Somebody who can sign in or hold a token.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Account {
    /// For a client, their id as an athlete.
    pub id: UserId,
    pub name: String,
    pub role: Role,
    pub email: Option<String>,
}

crate::id_type!(
    /// Names a token in lists. It is not the secret.
    TokenId
);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Token {
    pub id: TokenId,
    /// The account that it acts as.
    pub account: UserId,
    pub name: String,
    /// Whoever holds it may add a limit and never lift one.
    pub assistant: bool,
    pub created: Timestamp,
}

crate::id_type!(
    /// Names a grant in lists. It is not a secret.
    GrantId
);

/// A person's consent, given by OAuth, to an assistant acting as them at `/mcp`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Grant {
    pub id: GrantId,
    /// The account that it acts as.
    pub account: UserId,
    pub account_name: String,
    /// What the assistant calls itself. Nobody has checked it.
    pub client_name: String,
    /// The host that the consent was sent to.
    pub returns_to: String,
    pub created: Timestamp,
    /// When it last took new tokens, which it does about hourly while it is in use.
    pub renewed: Timestamp,
}

crate::id_type!(
    /// Names a paired screen in lists. It is not the secret.
    ScreenId
);

/// A TV that staff have paired. It can show the floor, and nothing else.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Screen {
    pub id: ScreenId,
    pub name: String,
    pub paired: Timestamp,
}

vocabulary! {
    AuditAction as "action" {
        ReadAssessment = "read_assessment",
        ChangeRestrictions = "change_restrictions",
        /// An overruling, an amendment, a voiding or a discharge. The reason stays with the visit.
        ChangePlan = "change_plan",
        /// An account added, removed or given another role, or a token or password made for it by somebody else.
        ChangeAccess = "change_access",
        /// The entry says nothing of who was erased.
        EraseAthlete = "erase_athlete",
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct AuditEntry {
    pub at: Timestamp,
    pub actor: Actor,
    pub action: AuditAction,
    /// Absent for an erasure, and for the accounts of staff.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub athlete: Option<UserId>,
    /// What was read or changed.
    pub details: Vec<String>,
}
