use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use spotter_core::catalog::{Catalog, Exercise};
use spotter_core::code::Code;
use spotter_core::group::{Effort, Request};
use spotter_core::rng::Rng;
use spotter_mock::{Behaviour, Mock, Protocol};

use super::{any, context, fault, hostile_seeds, models, scripted, wrapped};
use crate::group::{GroupPlan, PlanGroup};
use crate::model::{ModelChoice, Models, samples};
use crate::{Context, Result};

const BLOCKS: [&str; 2] = ["Round3", "FinalRound"];

/// A client's id, a block's and an exercise's.
type Row = (String, String, String);

async fn plan(context: &Context, request: &Request) -> Result<GroupPlan> {
    let request = Request { effort: Effort::Fast, ..request.clone() };
    context.run(PlanGroup { request, model: None }).await
}

fn request(json: Value) -> Request {
    serde_json::from_value(json).unwrap()
}

fn client(name: &str) -> Value {
    json!({"name": name, "strength_capacity": "high", "skill_capacity": "high"})
}

fn rows_from_the_model(reply: &GroupPlan) -> Vec<Row> {
    let rows = reply.plan.blocks.iter().flat_map(|block| {
        let own = block
            .assignments
            .iter()
            .filter(|row| row.reasons.contains(&spotter_core::group::PickReason::Model));
        own.map(|row| (row.client.to_string(), block.id.clone(), row.exercise.to_string()))
    });
    sorted(rows.collect())
}

fn rows_in(answer: &Value) -> Vec<Row> {
    let mut rows = Vec::new();
    for (label, blocks) in answer["picks"].as_object().unwrap() {
        for (block, picks) in blocks.as_object().unwrap() {
            let id = |pick: &Value| pick.as_str().map_or_else(|| pick.to_string(), str::to_owned);
            let row = |pick| (label.replace("client_", "Sample"), block.clone(), id(pick));
            rows.extend(picks.as_array().unwrap().iter().map(row));
        }
    }
    sorted(rows)
}

fn sorted(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort();
    rows
}

#[tokio::test]
async fn one_call_is_made_and_legal_picks_are_used() {
    for provider in Protocol::NAMES {
        let mock = Mock::new(|request| Behaviour::Answer(request.last_choices(2)));
        let request = Request { equipment: None, ..samples::class(1, 4) };
        let reply = plan(&context(models(provider, &mock)), &request).await.unwrap();

        let [sent] = &mock.take_requests()[..] else { panic!("not one call") };
        assert_eq!(rows_from_the_model(&reply), rows_in(&sent.last_choices(2)));
        let model = reply.model.unwrap();
        assert_eq!((model.calls, model.kept, model.fallback), (1, 16, None));
        assert_eq!((model.repairs, model.input_tokens, model.output_tokens), (vec![], 100, 20));
    }
}

#[tokio::test]
async fn a_request_may_turn_the_model_off() {
    let mock = Mock::always(Behaviour::Refuse);
    let plan = PlanGroup { request: samples::class(1, 2), model: Some(ModelChoice::RulesOnly) };
    assert!(context(models("openai", &mock)).run(plan).await.unwrap().model.is_none());
    assert!(mock.take_requests().is_empty());
}

#[tokio::test]
async fn a_fallback_warns_or_if_the_model_is_required_fails() {
    let (mock, request) = (Mock::always(Behaviour::UnknownModel), samples::class(1, 2));
    let reply = plan(&context(models("ollama", &mock)), &request).await.unwrap();
    let warning = reply.plan.warnings.iter().find(|it| it.code == Code::ModelFallback).unwrap();
    assert!(warning.message.contains(r#"no model named "first""#), "{warning:?}");

    let required = Models { required: true, ..models("ollama", &mock) };
    let error = plan(&context(required), &request).await.unwrap_err();
    assert_eq!((error.code, error.details[0].code), (Code::ModelFailed, Code::UnknownModel));
}

#[tokio::test]
async fn a_legal_pick_gives_way_if_it_would_leave_somebody_short() {
    // There is one set of bands, and Bo can do nothing without it.
    let entry = |id, kit: &[&str], joints: &[&str]| {
        json!({"id": id, "name": id, "primary_muscle": "core", "movement_pattern": "core",
               "strength_level": "low", "skill_level": "low", "equipment": kit,
               "loaded_joints": joints, "demands": []})
    };
    let entries = json!([entry("banded", &["bands"], &[]), entry("bare", &[], &["elbows"])]);
    let source = spotter_formats::Source::new("catalog.json", entries.to_string()).unwrap();
    let file = spotter_formats::catalog::read(&source, spotter_core::catalog::Trust::AsWritten);
    let mut bo = client("Bo");
    bo["avoid_joints"] = json!(["elbows"]);
    let request = request(json!({
        "template": {"id": "t", "blocks": [{"id": "A", "max_exercises": 1}], "model_blocks": ["A"]},
        "equipment": {"bands": 1},
        "clients": [client("Zoe"), bo],
    }));
    let mock = Mock::always(Behaviour::Answer(json!({"picks": {"client_1": {"A": ["banded"]}}})));
    let mut context = Context::local(Some(file.unwrap().catalog.into()));
    context.models = models("openai", &mock).into();

    let reply = plan(&context, &request).await.unwrap();
    assert_eq!(reply.plan.objective.slots, 2);
    assert!(reply.model.unwrap().repairs.iter().any(|repair| repair.rule == Code::LeavesGap));
}

#[tokio::test]
async fn a_gyms_own_template_is_asked_about_and_no_name_is_sent() {
    let mut zelda = client("Zelda Quill");
    zelda["user_id"] = json!("member-4471");
    let blocks = json!([
        {"id": "Opener", "max_exercises": 1},
        {"id": "Quill_special", "name": "Zelda's finisher", "max_exercises": 1},
    ]);
    let template = json!({"id": "zelda", "blocks": blocks, "model_blocks": ["Quill_special"]});
    let mock = Mock::new(|request| {
        let mut answer = request.last_choices(1);
        answer["notes"] = json!("Watch client_1's form.");
        Behaviour::Answer(answer)
    });
    let request = request(json!({"template": template, "clients": [zelda]}));
    let reply = plan(&context(models("openai", &mock)), &request).await.unwrap();

    assert_eq!(rows_from_the_model(&reply)[0].1, "Quill_special");
    assert_eq!(reply.model.unwrap().notes.unwrap(), "Watch Zelda Quill's form.");
    let sent = mock.take_requests()[0].body.to_string().to_lowercase();
    assert!(!["zelda", "quill", "4471"].iter().any(|word| sent.contains(word)), "{sent}");
}

#[tokio::test]
async fn a_template_with_no_model_blocks_makes_no_call() {
    let mock = Mock::always(Behaviour::Refuse);
    let template = json!({"id": "ours", "blocks": [{"id": "A", "max_exercises": 1}]});
    let request = request(json!({"template": template, "clients": [client("Zoe")]}));
    let reply = plan(&context(models("openai", &mock)), &request).await.unwrap();
    assert!(reply.model.unwrap().fallback.unwrap().contains("model_blocks"));
    assert!(mock.take_requests().is_empty());
}

#[tokio::test]
async fn waiting_for_a_model_holds_up_nobody_elses_plan() {
    let mock = Mock::always(Behaviour::Hang);
    let (context, request) = (context(models("openai", &mock)), samples::class(1, 2));
    let core = crate::Gate::new(1, 1);
    let turn = core.enter(&context.business).await;
    tokio::select! {
        biased;
        _ = crate::turn::holding(crate::Lane::Planning, turn, plan(&context, &request)) => panic!("the turn was kept"),
        _next = core.enter(&context.business) => assert_eq!(core.length(), 1),
    }
}

/// Unsafe, invented, repeated and equipment-hungry picks in any number, with a few legal ones.
fn worst_answer(request: &Request, rng: &mut Rng) -> Value {
    let all = Catalog::builtin().exercises();
    let among = |rng: &mut Rng, holds: &dyn Fn(&Exercise) -> bool| {
        let from = rng.below(all.len());
        json!(all[from..].iter().chain(all).find(|it| holds(it)).map_or("", |it| it.id.as_str()))
    };
    let mut picks = json!({"nobody": {"Round3": ["plank"]}});
    for (index, client) in request.clients.iter().enumerate() {
        for block in BLOCKS.iter().chain([any(&["Round1", "Round9"], rng)]) {
            let list = (0..rng.below(5)).map(|_| match rng.below(7) {
                0 => among(rng, &|it| it.loaded_joints.unwrap().intersects(client.avoid_joints)),
                1 => among(rng, &|it| it.equipment.iter().any(|kind| kind.as_str() == "barbell")),
                2 => among(rng, &|_| true),
                3 => any(&[json!("quantum-lunge"), json!(null), json!({"id": 3})], rng).clone(),
                4 => json!("band-pallof-press"),
                _ => json!(any(&["dead-bug", "plank", "glute-bridge"], rng)),
            });
            picks[format!("client_{}", index + 1)][block] = list.collect();
        }
    }
    json!({"picks": picks})
}

/// The rules for a person and a room, written again so that the verifier isn't its own judge.
fn assert_safe(reply: &GroupPlan, request: &Request) {
    let room: BTreeMap<_, _> = request.equipment.as_ref().unwrap().iter().collect();
    let mut families = BTreeSet::new();
    for block in &reply.plan.blocks {
        let mut holders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for row in &block.assignments {
            let exercise = Catalog::builtin().get(row.exercise.as_str()).unwrap();
            let client = request.clients.iter().find(|it| it.id().as_ref() == Some(&row.client));
            let client = client.unwrap();
            assert!(!exercise.loaded_joints.unwrap().intersects(client.avoid_joints));
            assert!(Some(exercise.strength_level) <= client.strength_capacity);
            assert!(Some(exercise.skill_level) <= client.skill_capacity);
            let family = exercise.family.as_deref().unwrap_or(exercise.id.as_str());
            assert!(families.insert((&row.client, family)), "{family} repeats");
            for kind in &exercise.equipment {
                holders.entry(kind).or_default().insert(&row.client);
            }
        }
        assert!(holders.iter().all(|(kind, holders)| holders.len() as u32 <= room[kind]));
    }
}

#[tokio::test]
async fn the_worst_model_and_every_fault_leave_a_whole_safe_plan() {
    let (mock, mut rules) = (Mock::always(Behaviour::Refuse), BTreeSet::new());
    for seed in hostile_seeds() {
        let rng = &mut Rng::new(seed);
        let request = samples::class(seed, 2 + rng.below(2));
        let answer = (seed % 4 != 0).then(|| worst_answer(&request, rng));
        let reply = answer.clone().map(|it| wrapped(it, rng)).unwrap_or_else(|| fault(rng));
        let reply = plan(&scripted(&mock, vec![reply], rng), &request).await.unwrap();

        assert_safe(&reply, &request);
        if reply.plan.objective.slots < 6 * request.clients.len() {
            let by_rules = plan(&Context::local(None), &request).await.unwrap();
            assert_eq!(reply.plan.objective.slots, by_rules.plan.objective.slots, "seed {seed}");
        }
        let (model, mut rows) = (reply.model.as_ref().unwrap(), rows_from_the_model(&reply));
        assert_eq!((model.kept, model.fallback.is_some()), (rows.len(), rows.is_empty()));
        for repair in &model.repairs {
            let (client, block) = (repair.client.clone().unwrap(), repair.block.clone());
            rows.extend(repair.proposed.clone().map(|proposed| (client, block, proposed)));
            rules.insert(repair.rule.as_str());
        }
        assert_eq!(sorted(rows), answer.as_ref().map(rows_in).unwrap_or_default(), "seed {seed}");
    }
    let tried = ["joint", "strength", "equipment", "repeat", "unknown_exercise", "max_exercises"];
    for rule in tried.into_iter().chain(["too_few", "fixed_block", "block_filter"]) {
        assert!(rules.contains(rule), "no run broke {rule}");
    }
}
