//! Whether a model earns its cost: its picks against the rules, and its plans against the planner's.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::caps::Cap;
use spotter_core::code::Code;
use spotter_core::group::planner;
use spotter_core::group::{Class, Draft, Objective};
use spotter_core::points::Points;
use spotter_core::rehab::{self, Assessment, Norms};
use spotter_llm::rehab::Stage;
use spotter_llm::{Failure, Model};
use tokio::time::Instant;

use super::rehab::Panel;
use super::{ModelReport, Repair, group, samples, settings};
use crate::{Context, Lane, Operation, Result, Role};

const SAMPLES: Cap = Cap::new(100, "samples of each kind");
const CLASS_SIZES: [usize; 3] = [4, 8, 12];

/// Runs the configured model over made-up classes and patients, and scores it.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EvaluateModel {
    pub classes: usize,
    pub patients: usize,
    /// Chooses the samples.
    #[serde(default)]
    pub seed: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Evaluation {
    pub name: String,
    pub classes: Tally,
    pub patients: Tally,
    pub cases: Vec<Case>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "EvaluationCase")]
pub struct Case {
    pub sample: String,
    pub tally: Tally,
    pub model: ModelReport,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
#[schemars(rename = "EvaluationTally")]
pub struct Tally {
    pub cases: usize,
    /// Cases in which the rules did some or all of the model's job.
    pub fallbacks: usize,
    pub picks: usize,
    pub broke_a_rule: usize,
    /// Classes: the value of the plans with the model's picks, after repair.
    pub value: Points,
    /// Classes: the value of the planner's own plans.
    pub planner_value: Points,
    /// Patients: reviews that were more lenient than the rules.
    pub too_lenient: usize,
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub milliseconds: u64,
}

impl Tally {
    fn of(report: &ModelReport, started: Instant) -> Self {
        let count = |counts: fn(&&Repair) -> bool| report.repairs.iter().filter(counts).count();
        Self {
            cases: 1,
            fallbacks: usize::from(report.fallback.is_some()),
            picks: report.proposed,
            broke_a_rule: count(|it| {
                it.proposed.is_some() && it.block != Stage::Review.to_string()
            }),
            too_lenient: count(|it| it.rule == Code::TooLenient),
            input_tokens: report.input_tokens,
            output_tokens: report.output_tokens,
            milliseconds: started.elapsed().as_millis() as u64,
            ..Self::default()
        }
    }

    fn sum(cases: &[Case]) -> Self {
        cases.iter().map(|case| case.tally).fold(Self::default(), |a, b| Self {
            cases: a.cases + b.cases,
            fallbacks: a.fallbacks + b.fallbacks,
            picks: a.picks + b.picks,
            broke_a_rule: a.broke_a_rule + b.broke_a_rule,
            value: a.value + b.value,
            planner_value: a.planner_value + b.planner_value,
            too_lenient: a.too_lenient + b.too_lenient,
            input_tokens: a.input_tokens.saturating_add(b.input_tokens),
            output_tokens: a.output_tokens.saturating_add(b.output_tokens),
            milliseconds: a.milliseconds + b.milliseconds,
        })
    }
}

impl Operation for EvaluateModel {
    type Reply = Evaluation;
    const ROLES: &'static [Role] = &[Role::Owner];
    const LANE: Option<Lane> = Some(Lane::Planning);

    async fn perform(self, context: &Context) -> Result<Evaluation> {
        SAMPLES.check(self.classes.max(self.patients))?;
        let panel = Panel::chosen(&context.models, None, None)?;
        let model = panel.adviser.as_ref().ok_or_else(settings::not_set)?;
        let seed = |number: usize| self.seed.wrapping_add(number as u64);
        let mut cases = Vec::new();
        for (number, clients) in (0..self.classes).zip(CLASS_SIZES.into_iter().cycle()) {
            cases.push(try_class(context, model, seed(number), clients).await?);
        }
        for number in 0..self.patients {
            cases.push(try_patient(context, &panel, seed(number)).await?);
        }
        let (classes, patients) = cases.split_at(self.classes);
        let (classes, patients) = (Tally::sum(classes), Tally::sum(patients));
        Ok(Evaluation { name: model.name.to_string(), classes, patients, cases })
    }
}

async fn try_class(context: &Context, model: &Model, seed: u64, clients: usize) -> Result<Case> {
    let request = samples::class(seed, clients);
    let (class, options) = (Class::new(&request, context.catalog().await?)?, request.options());
    let mut draft = planner::complete(&class, &Draft::empty(&class), options).draft;
    let (planner_value, started) = (Objective::of(&class, &draft).value, Instant::now());
    let model = group::consult(context, model, &class, &mut draft, options).await?;
    model.fail_if(Failure::is_in_the_set_up)?;
    let value = Objective::of(&class, &draft).value;
    let tally = Tally { value, planner_value, ..Tally::of(&model, started) };
    Ok(Case { sample: format!("class of {clients}"), tally, model })
}

async fn try_patient(context: &Context, panel: &Panel, seed: u64) -> Result<Case> {
    let assessment = Assessment::new(
        &samples::patient(seed),
        Norms::default(),
        Default::default(),
        context.today(),
    )?;
    let (mut proposal, started) = (rehab::recommend(&assessment), Instant::now());
    let model = panel.consult(&context.models, &assessment, &mut proposal).await?;
    let model = model.ok_or_else(settings::not_set)?;
    model.fail_if(Failure::is_in_the_set_up)?;
    let sample = format!("patient aged {}", assessment.scores().demographics.age);
    Ok(Case { sample, tally: Tally::of(&model, started), model })
}
