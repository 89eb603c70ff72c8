//! The questionnaire's wording.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::rehab::{Form, Language, LicensedText};

use super::access::CLINIC_STAFF;
use crate::{Context, Operation, Result, Role};

/// The 42 items to ask: the clinic's licensed text if it has loaded one, or else short labels.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ShowKneeForm {
    pub language: Language,
}

impl Operation for ShowKneeForm {
    type Reply = Form;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<Form> {
        match context.read().knee_form(self.language).await? {
            Some(text) => Ok(Form::licensed(&text)?),
            None => Ok(Form::own(self.language)),
        }
    }
}

/// Keeps a clinic's licensed questionnaire text for one language, in place of the short labels.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoadKneeForm {
    pub text: LicensedText,
}

impl Operation for LoadKneeForm {
    type Reply = Form;
    const ROLES: &'static [Role] = CLINIC_STAFF;

    async fn perform(self, context: &Context) -> Result<Form> {
        let form = Form::licensed(&self.text)?;
        let mut writer = context.write().await?;
        writer.save_knee_form(&self.text).await?;
        writer.commit().await?;
        Ok(form)
    }
}
