//! Two calls for a knee: one recommends, one reviews, and the rules have the last word on both.

use schemars::JsonSchema;
use serde::Deserialize;
use spotter_core::care::{self, Refusal};
use spotter_core::code::Code;
use spotter_core::ids::UserId;
use spotter_core::rehab::{
    self, Assessment, Decision, Intake, KneeExercise, Modification, Norms, Opinion, Pick, Proposal,
    RepairRule, Reviewed, Selected,
};
use spotter_core::vocab::Vocabulary;
use spotter_llm::rehab::{self as questions, Stage};
use spotter_llm::{Consultation, Failure, Model};

use super::{ModelChoice, ModelReport, Models, Prompts, Repair};
use crate::rehab::no_stages;
use crate::{Context, Operation, Result, Role};

/// Shows what the two models would be sent about a patient, and sends nothing.
/// The rules' own picks stand in for the first model's.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowKneePrompts {
    pub patient: Intake,
    #[serde(default)]
    pub norms: Norms,
    /// Their stored limits and earlier visits count. Nothing is saved for them.
    pub athlete: Option<UserId>,
    /// `athlete` is not on record.
    #[serde(default)]
    pub new: bool,
}

impl Operation for ShowKneePrompts {
    type Reply = Prompts;
    const ROLES: &'static [Role] = &[Role::Owner, Role::Clinician];

    async fn perform(self, context: &Context) -> Result<Prompts> {
        let clinic = context.clinic().await?;
        let patient = clinic.settled(self.patient)?;
        let mut on_record = None;
        if let Some(id) = &self.athlete {
            let chart = context.chart_for(id, self.new, &patient).await?;
            on_record = Some((chart.new_visit(context, &patient, self.norms)?, chart));
        }
        let mut case = clinic.case(&patient, self.norms)?;
        let (mut draft, mut is_return) = (case.first_draft(), false);
        if let Some((visit, chart)) = &on_record {
            case = chart.case(visit, visit.may_lift)?;
            (draft, is_return) = (chart.draft_for(visit, &case), visit.is_return);
        }
        let assessment = case.knee().ok_or_else(|| no_stages(patient.protocol.as_deref()))?;
        let plan = care::verify(&case, &draft)?;
        let picks = plan.stages.as_ref().map_or(&[][..], |stages| &stages.selected_exercises);
        let guidelines = &context.models.guidelines;
        // A return visit starts from the plan before, so it is only reviewed.
        let first = (!is_return).then(|| questions::recommendation(guidelines, assessment));
        let review = questions::review(guidelines, assessment, picks);
        Ok(Prompts { prompts: first.into_iter().chain([review]).collect() })
    }
}

/// The model for each stage. A stage with none is done by the rules.
pub struct Panel {
    pub(super) adviser: Option<Model>,
    pub(super) reviewer: Option<Model>,
}

impl Panel {
    pub fn chosen(
        models: &Models,
        model: Option<&ModelChoice>,
        review_model: Option<&ModelChoice>,
    ) -> Result<Self> {
        let is_review_only = models.model.is_none() && models.review_model.is_some();
        let adviser =
            if is_review_only && model.is_none() { None } else { models.adviser(model)? };
        let rules_only = model.filter(|choice| **choice == ModelChoice::RulesOnly);
        let reviewer = models.reviewer(review_model.or(rules_only), adviser.as_ref())?;
        Ok(Self { adviser, reviewer })
    }

    /// Without the adviser, for picks that a clinician made.
    pub fn reviewing_only(self) -> Self {
        Self { adviser: None, ..self }
    }

    /// Lets the models, if any, change `proposal`.
    pub async fn advise(
        &self,
        models: &Models,
        assessment: &Assessment,
        proposal: &mut Proposal,
    ) -> Result<Option<ModelReport>> {
        let report = self.consult(models, assessment, proposal).await?;
        report.iter().try_for_each(|report| report.fail_if(|_| models.required))?;
        Ok(report)
    }

    pub(super) async fn consult(
        &self,
        models: &Models,
        assessment: &Assessment,
        proposal: &mut Proposal,
    ) -> Result<Option<ModelReport>> {
        let Some(first) = self.adviser.as_ref().or(self.reviewer.as_ref()) else { return Ok(None) };
        let review_name = self.reviewer.as_ref().map(|model| model.name.to_string());
        let report = ModelReport { review_name, ..ModelReport::of(first) };
        let consultation = models.consultation();
        let mut case = Case { models, assessment, consultation, report };

        let mut recommended = Vec::new();
        if let Some(model) = &self.adviser {
            recommended = case.recommend(model, proposal).await?;
        }
        if let Some(model) = &self.reviewer {
            let is_down = case.report.failure.as_ref().is_some_and(|it| !it.is_bad_answer());
            if !(is_down && model.name == first.name) {
                case.review(model, proposal).await?;
            }
        }

        let prescription = verify(assessment, proposal)?;
        let decisions = prescription.stages.exercise_decisions.iter();
        let standing = decisions.filter(|it| it.decision != Decision::Rejected);
        let is_the_models = |id: &str| recommended.iter().any(|it| it.id.as_str() == id);
        case.report.kept = standing.filter(|it| is_the_models(it.exercise_id.as_str())).count();
        case.report.record(case.consultation.usage());
        Ok(Some(case.report))
    }
}

struct Case<'a> {
    models: &'a Models,
    assessment: &'a Assessment,
    consultation: Consultation,
    report: ModelReport,
}

impl Case<'_> {
    /// Puts the model's picks, made up to four, in `proposal`. Returns those that are its own.
    async fn recommend(
        &mut self,
        model: &Model,
        proposal: &mut Proposal,
    ) -> Result<Vec<&'static KneeExercise>> {
        let prompt = questions::recommendation(&self.models.guidelines, self.assessment);
        let answer = self.consultation.ask(model, &prompt).await;
        let picks = answer.as_ref().map(questions::picks).unwrap_or_default();
        let real: Vec<_> = picks.iter().flat_map(|it| KneeExercise::find(&it.exercise)).collect();
        self.report.proposed = picks.len();
        let reviewed = verify(self.assessment, &Proposal { picks, opinions: Vec::new() })?;
        let repairs = reviewed.repairs.iter();
        if real.is_empty() {
            self.list(Stage::Recommend, repairs.filter(|it| it.rule != RepairRule::TooFew));
            let failure = answer.err().unwrap_or(Failure::Unusable);
            self.report.fall_back("recommendation", model, failure);
        } else {
            self.list(Stage::Recommend, repairs);
            proposal.picks = reviewed.stages.selected_exercises.iter().map(as_pick).collect();
        }
        Ok(real)
    }

    async fn review(&mut self, model: &Model, proposal: &mut Proposal) -> Result<()> {
        let picks = verify(self.assessment, proposal)?.stages.selected_exercises;
        let prompt = questions::review(&self.models.guidelines, self.assessment, &picks);
        let answer = self.consultation.ask(model, &prompt).await;
        let exercises = picks.iter().filter_map(|it| KneeExercise::by_id(it.exercise_id.as_str()));
        let opinions = answer.and_then(|answer| {
            let all: Vec<_> = exercises.map(|it| (it, questions::opinion(&answer, it))).collect();
            if all.iter().any(|it| it.1.is_some()) { Ok(all) } else { Err(Failure::Unusable) }
        });
        let opinions = opinions.unwrap_or_else(|failure| {
            self.report.fall_back("review", model, failure);
            Vec::new()
        });
        for (exercise, opinion) in opinions {
            match opinion {
                Some(opinion) => proposal.opinions.push(self.concrete(opinion, exercise)),
                None => {
                    self.overrule(Stage::Review, Code::NoDecision, exercise.id.as_str(), UNDECIDED)
                }
            }
        }
        let reviewed = verify(self.assessment, proposal)?;
        // An unsafe pick was the first stage's fault, and is listed there.
        self.list(
            Stage::Review,
            reviewed.repairs.iter().filter(|it| it.rule != RepairRule::Unsafe),
        );
        Ok(())
    }

    /// Drops a modification that can't be done in the exercise's position. A call for
    /// modification that leaves none still holds, and gets all that can be.
    fn concrete(&mut self, mut opinion: Opinion, exercise: &KneeExercise) -> Opinion {
        let possible = Modification::possible_in(exercise);
        for impossible in (opinion.modifications - possible).iter() {
            let cause = format!("can't be done with {}", impossible.label());
            self.overrule(Stage::Review, Code::BadModification, exercise.id.as_str(), &cause);
        }
        opinion.modifications = opinion.modifications & possible;
        let is_stricter = self.assessment.decision(exercise) < opinion.decision;
        if opinion.decision == Decision::Modified && is_stricter && opinion.modifications.is_empty()
        {
            opinion.modifications = possible;
        }
        opinion
    }

    fn list<'r>(&mut self, stage: Stage, repairs: impl Iterator<Item = &'r rehab::Repair>) {
        for repair in repairs {
            let (code, cause) = explained(repair.rule);
            self.overrule(stage, code, &repair.proposed, cause);
        }
    }

    fn overrule(&mut self, stage: Stage, rule: Code, exercise: &str, cause: &str) {
        self.report.repairs.push(Repair {
            client: None,
            block: stage.to_string(),
            proposed: (rule != Code::TooFew).then(|| exercise.to_owned()),
            rule,
            message: format!("{stage}: {exercise} {cause}"),
        });
    }
}

const UNDECIDED: &str = "got no decision, so the rules' own stands";

fn explained(rule: RepairRule) -> (Code, &'static str) {
    match rule {
        RepairRule::UnknownExercise => (Code::UnknownExercise, "is not one of the knee exercises"),
        RepairRule::Repeated => (Code::Repeated, "was chosen twice"),
        RepairRule::TooMany => (Code::TooMany, "is one too many"),
        RepairRule::TooFew => (Code::TooFew, "was added to make up the four"),
        RepairRule::Unsafe => (Code::Unsafe, "is not safe for this patient"),
        RepairRule::TooLenient => (Code::TooLenient, "was passed more easily than the rules allow"),
        RepairRule::BadReplacement => {
            (Code::BadReplacement, "is unsafe, in use, or loses a target as a replacement")
        }
    }
}

fn verify(assessment: &Assessment, proposal: &Proposal) -> Result<Reviewed, Refusal> {
    rehab::review(assessment, proposal)
        .ok_or_else(|| Refusal::TooFewLeft(assessment.bars().clone()))
}

fn as_pick(selected: &Selected) -> Pick {
    Pick { exercise: selected.exercise_id.to_string(), reasoning: Some(selected.reasoning.clone()) }
}
