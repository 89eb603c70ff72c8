//! Reading the protocols, and keeping a clinic's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::Cap;
use spotter_core::care::{Protocol, RedFlag, Test, Words};
use spotter_core::code::Code;
use spotter_core::text;

use super::access::{CLINICIANS, NOT_COACHES};
use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

const OWN_PROTOCOLS: Cap = Cap::new(50, "protocols of a clinic's own");

#[derive(Debug, Serialize, JsonSchema)]
pub struct ProtocolList {
    pub protocols: Vec<ListedProtocol>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct ListedProtocol {
    pub id: String,
    pub name: Words,
    pub scope: Words,
    /// The clinic has added it, or changed the built-in one.
    pub own: bool,
    /// It takes the knee's questionnaire.
    pub knee_stages: bool,
    pub tests: Vec<Test>,
    /// The common ones too.
    pub red_flags: Vec<RedFlag>,
}

/// Lists the protocols, with what each asks. No clinician has validated the built-in ones.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListProtocols {}

impl Operation for ListProtocols {
    type Reply = ProtocolList;
    const ROLES: &'static [Role] = NOT_COACHES;

    async fn perform(self, context: &Context) -> Result<ProtocolList> {
        let clinic = context.clinic().await?;
        let protocols = clinic.protocols.iter().map(|it| ListedProtocol {
            id: it.id.clone(),
            name: it.name.clone(),
            scope: it.scope.clone(),
            own: clinic.own.contains(&it.id),
            knee_stages: it.knee_stages,
            tests: it.tests.clone(),
            red_flags: it.all_red_flags().into_iter().cloned().collect(),
        });
        Ok(ProtocolList { protocols: protocols.collect() })
    }
}

/// Reads one protocol, in the form in which it can be saved again.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowProtocol {
    pub id: String,
}

impl Operation for ShowProtocol {
    type Reply = Protocol;
    const ROLES: &'static [Role] = NOT_COACHES;

    async fn perform(self, context: &Context) -> Result<Protocol> {
        let found = Protocol::find(&context.clinic().await?.protocols, Some(&self.id)).cloned();
        found
            .map(|it| Protocol::clone(&it))
            .map_err(|fault| Error::listing(ErrorKind::NotFound, fault.into()))
    }
}

/// Adds a protocol, or replaces the one with its id. Signed plans stay as they were.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveProtocol {
    pub protocol: Protocol,
}

impl Operation for SaveProtocol {
    type Reply = ProtocolList;
    const ROLES: &'static [Role] = CLINICIANS;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ProtocolList> {
        context.clinicians_signature()?;
        self.protocol.check(&context.clinic().await?.catalog)?;
        let mut writer = context.write().await?;
        let (_, own) = writer.clinic().await?;
        OWN_PROTOCOLS.check(own.iter().filter(|it| it.id != self.protocol.id).count() + 1)?;
        writer.save_protocol(&self.protocol).await?;
        writer.commit().await?;
        ListProtocols {}.perform(context).await
    }
}

/// Removes a protocol of the clinic's own. A built-in one that it had replaced comes back.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveProtocol {
    pub id: String,
}

impl Operation for RemoveProtocol {
    type Reply = ProtocolList;
    const ROLES: &'static [Role] = CLINICIANS;

    async fn perform(self, context: &Context) -> Result<ProtocolList> {
        context.clinicians_signature()?;
        let mut writer = context.write().await?;
        if writer.clinic().await?.1.iter().all(|own| own.id != self.id) {
            let message =
                format!("the clinic has no protocol {} of its own", text::quoted(&self.id));
            return Err(Error::new(ErrorKind::NotFound, Code::UnknownProtocol, message));
        }
        let is_builtin = Protocol::builtin().iter().any(|it| it.id == self.id);
        if !is_builtin && writer.has_visit_under(&self.id).await? {
            let message = "it has visits on record, so it can be changed but not removed";
            return Err(Error::new(ErrorKind::Conflict, Code::ProtocolInUse, message));
        }
        writer.remove_protocol(&self.id).await?;
        writer.commit().await?;
        ListProtocols {}.perform(context).await
    }
}
