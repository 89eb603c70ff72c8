//! The built-in templates.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::group::Template;

use crate::{Context, Error, ErrorKind, Operation, Result, Role};

/// Lists the built-in class templates.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListTemplates {}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct TemplateList {
    pub templates: Vec<Template>,
}

impl Operation for ListTemplates {
    type Reply = TemplateList;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, _: &Context) -> Result<TemplateList> {
        let templates: Result<_, _> = Template::builtin_ids().map(Template::builtin).collect();
        Ok(TemplateList { templates: templates? })
    }
}

/// Shows one built-in template, in the form that a gym's own takes.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowTemplate {
    pub id: String,
}

impl Operation for ShowTemplate {
    type Reply = Template;
    const ROLES: &'static [Role] = Role::STAFF;

    async fn perform(self, _: &Context) -> Result<Template> {
        Template::builtin(&self.id)
            .map_err(|fault| Error::listing(ErrorKind::NotFound, fault.into()))
    }
}
