//! One call for a class. Legal picks are kept, and the planner fills in around the rest.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::fault::Fault;
use spotter_core::group::planner::Options;
use spotter_core::group::{Class, Draft, Request};
use spotter_llm::group::Question;
use spotter_llm::{Failure, Model};

use super::referee::Referee;
use super::{ModelChoice, ModelReport, Prompts};
use crate::abandon::check_not_stopped;
use crate::group::plan_afresh;
use crate::{Context, Lane, Operation, Result, Role, turn};

/// Shows what a model would be sent about a class, and sends nothing.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowClassPrompt {
    pub request: Request,
}

impl Operation for ShowClassPrompt {
    type Reply = Prompts;
    const ROLES: &'static [Role] = Role::STAFF;
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Prompts> {
        let (options, warmup) = (self.request.options(), self.request.warmup);
        let (class, _) = context.class(self.request).await?;
        let planned = plan_afresh(&class, warmup, options).draft;
        check_not_stopped(&class)?;
        let names = context.names_on_record().await?;
        let prompt = Question::new(&class, &planned, &names).prompt();
        let prompt = prompt.map_err(|failure| Fault::new(failure.code(), failure.to_string()))?;
        Ok(Prompts { prompts: vec![prompt] })
    }
}

/// Lets the chosen model, if any, change the planner's `draft`, and adds its warnings to `class`.
pub async fn advise(
    context: &Context,
    choice: Option<&ModelChoice>,
    class: &mut Class,
    draft: &mut Draft,
    options: Options,
) -> Result<Option<ModelReport>> {
    let Some(model) = context.models.adviser(choice)? else { return Ok(None) };
    let report = consult(context, &model, class, draft, options).await?;
    report.fail_if(|_| context.models.required)?;
    class.notes.extend(report.warnings());
    Ok(Some(report))
}

pub(super) async fn consult(
    context: &Context,
    model: &Model,
    class: &Class,
    draft: &mut Draft,
    options: Options,
) -> Result<ModelReport> {
    check_not_stopped(class)?;
    let names = context.names_on_record().await?;
    let mut consultation = context.models.consultation();
    let question = Question::new(class, draft, &names);
    let answer = async { consultation.ask(model, &question.prompt()?).await }.await;
    turn::take_back().await;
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
    Ok(report)
}
