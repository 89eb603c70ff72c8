//! Reading the conditions, and keeping the business's own.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::Cap;
use spotter_core::catalog::{Condition, Conditions};
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::text;

use crate::{Context, Error, ErrorKind, Lane, Operation, Result, Role};

const OWN_CONDITIONS: Cap = Cap::new(100, "conditions of a business's own");

#[derive(Debug, Serialize, JsonSchema)]
pub struct ConditionList {
    pub conditions: Vec<Condition>,
    /// The ids of those that the business has added or changed.
    pub own: Vec<String>,
}

/// Lists the conditions that a limit can name. No clinician has validated the built-in ones.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListConditions {}

impl Operation for ListConditions {
    type Reply = ConditionList;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ConditionList> {
        let catalog = context.catalog().await?;
        let all = catalog.conditions();
        let own = all.own().iter().map(|condition| condition.id.clone()).collect();
        Ok(ConditionList { conditions: all.iter().cloned().collect(), own })
    }
}

/// Reads one condition, in the form in which it can be saved again.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowCondition {
    pub id: String,
}

impl Operation for ShowCondition {
    type Reply = Condition;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Condition> {
        let found = context.catalog().await?.conditions().find(&self.id).cloned();
        found.map_err(|fault| Error::listing(ErrorKind::NotFound, fault.into()))
    }
}

/// Adds a condition, or replaces the one with its id for everybody who has it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveCondition {
    pub condition: Condition,
    /// Refuse to replace one.
    #[serde(default)]
    pub new: bool,
}

impl Operation for SaveCondition {
    type Reply = Condition;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<Condition> {
        // It may loosen the limits of everybody who has it.
        context.check_in_person("change a condition")?;
        let condition = self.condition.checked()?;
        condition.check_adds(&*context.catalog().await?)?;
        let mut writer = context.write().await?;
        let known = Conditions::with(writer.additions().await?.conditions);
        known.check_names(&condition)?;
        OWN_CONDITIONS.check(known.own().iter().filter(|it| it.id != condition.id).count() + 1)?;
        if let Some(old) = known.get(&condition.id) {
            if self.new {
                let message = format!("{} is a condition already; choose another name", old.name);
                return Err(Fault::new(Code::InvalidValue, message).at("name").into());
            }
            check_fits(
                old,
                Some(&condition),
                writer.count_with_condition(old, context.today()).await?,
            )?;
        }
        writer.set_condition(&condition.id, Some(&condition)).await?;
        writer.commit().await?;
        Ok(condition)
    }
}

/// Removes a condition of the business's own. A built-in one that it had replaced comes back.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveCondition {
    pub id: String,
}

impl Operation for RemoveCondition {
    type Reply = ConditionList;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Writing);

    async fn perform(self, context: &Context) -> Result<ConditionList> {
        context.check_in_person("remove a condition")?;
        let mut writer = context.write().await?;
        let own = writer.additions().await?.conditions;
        let Some(old) = own.iter().find(|it| it.id == text::key(&self.id)) else {
            let message =
                format!("the business has no condition {} of its own", text::quoted(&self.id));
            return Err(Error::new(ErrorKind::NotFound, Code::UnknownCondition, message));
        };
        let builtin = Conditions::builtin().iter().find(|it| it.id == old.id);
        check_fits(old, builtin, writer.count_with_condition(old, context.today()).await?)?;
        writer.set_condition(&old.id, None).await?;
        writer.commit().await?;
        ListConditions {}.perform(context).await
    }
}

/// The limits of the `people` who have `old` were dated for it, and must still make sense.
fn check_fits(old: &Condition, new: Option<&Condition>, people: i64) -> Result<(), Fault> {
    let dating = |it: &Condition| (it.needs, it.is_for_good(), it.weeks_after());
    let what = match new {
        _ if people == 0 => return Ok(()),
        Some(new) if dating(new) == dating(old) => return Ok(()),
        Some(_) => "the date that it needs, or how long any of it outlasts a limit, can't change",
        None => "it can't be removed",
    };
    let people = text::counted(people as usize, "athlete");
    let message = format!("it is on the record of {people}, so {what}; lift those limits first");
    Err(Fault::new(Code::ConditionInUse, message))
}
