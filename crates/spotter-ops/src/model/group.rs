//! One call for a class. Legal picks are kept, and the planner fills in around the rest.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::fault::Fault;
use spotter_core::group::planner::{self, Options};
use spotter_core::group::{Class, Draft, Request};
use spotter_llm::group::Question;
use spotter_llm::{Failure, Model};

use super::referee::Referee;
use super::{ModelChoice, ModelReport, Models, Prompts};
use crate::{Context, Operation, Result, Role};

/// Shows what a model would be sent about a class, and sends nothing.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClassPrompt {
    pub request: Request,
}

impl Operation for ShowClassPrompt {
    type Reply = Prompts;
    const ROLES: &'static [Role] = Role::STAFF;
    const IS_HEAVY: bool = true;

    async fn perform(self, context: &Context) -> Result<Prompts> {
        let options = self.request.options();
        let (class, _) = context.class(self.request).await?;
        let planned = planner::complete(&class, &Draft::empty(&class), options).draft;
        let prompt = Question::new(&class, &planned).prompt();
        let prompt = prompt.map_err(|failure| Fault::new(failure.code(), failure.to_string()))?;
        Ok(Prompts { prompts: vec![prompt] })
    }
}

/// Lets the chosen model, if any, change the planner's `draft`, and adds its warnings to `class`.
pub async fn advise(
    models: &Models,
    choice: Option<&ModelChoice>,
    class: &mut Class,
    draft: &mut Draft,
    options: Options,
) -> Result<Option<ModelReport>> {
    let Some(model) = models.adviser(choice)? else { return Ok(None) };
    let report = consult(models, &model, class, draft, options).await;
    report.fail_if(|_| models.required)?;
    class.notes.extend(report.warnings());
    Ok(Some(report))
}

pub(super) async fn consult(
    models: &Models,
    model: &Model,
    class: &Class,
    draft: &mut Draft,
    options: Options,
) -> ModelReport {
    let mut consultation = models.consultation();
    let question = Question::new(class, draft);
    let answer = async { consultation.ask(model, &question.prompt()?).await }.await;
    let mut referee = Referee { class, planned: draft, report: ModelReport::of(model) };
    let advised = answer.and_then(|answer| {
        let legal = referee.admit(&question, &question.picks(&answer));
        let advised = referee.complete(legal, options).ok_or(Failure::Unusable)?;
        referee.report.notes = question.notes(&answer);
        Ok(advised)
    });
    let mut report = referee.report;
    report.record(consultation.usage());
    match advised {
        Ok(advised) => *draft = advised,
        Err(failure) => report.fall_back("picks", model, failure),
    }
    report
}
