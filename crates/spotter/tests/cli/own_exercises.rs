use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn exercises(sandbox: &Sandbox, code: i32, arguments: &[&str]) -> Value {
    sandbox.json(code, &[&["exercises"], arguments].concat())
}

#[test]
fn an_exercise_is_added_labelled_and_mapped_but_not_in_a_cycle() {
    let sandbox = Sandbox::new();
    let added = exercises(&sandbox, 0, &["add", "zorblat raise", "--muscle", "delts"]);
    assert_eq!(
        (&added["id"], &added["loaded_joints"]),
        (&json!("CUSTOM:Zorblat_Raise"), &json!(null))
    );
    let labelled = exercises(&sandbox, 0, &["add", "CUSTOM:Zorblat_Raise", "--demands", "none"]);
    assert_eq!((&labelled["name"], &labelled["demands"]), (&json!("zorblat raise"), &json!([])));
    assert_eq!(labelled["primary_muscle"], "shoulders");
    assert_eq!(
        exercises(&sandbox, 2, &["add", "Goblet Squats"])["error"]["code"],
        "exercise_exists"
    );

    let mapped = exercises(&sandbox, 0, &["map", "zorblat raise", "goblet-squat"]);
    assert_eq!(
        (&mapped["same_as"], &mapped["movement_pattern"]),
        (&json!(["goblet-squat"]), &json!("squat"))
    );
    for to in ["CUSTOM:Zorblat_Raise", "goblet-squat"] {
        let refused = exercises(&sandbox, 2, &["map", "goblet-squat", to]);
        assert_eq!(refused["error"]["code"], "mapping_cycle");
    }
    assert_eq!(exercises(&sandbox, 0, &["map", "zorblat raise", "--remove"])["same_as"], json!([]));
}

#[test]
fn an_alias_outranks_a_built_in_alias_but_not_a_name() {
    let sandbox = Sandbox::new();
    let usual = exercises(&sandbox, 0, &["show", "RDL"])["id"].take();
    exercises(&sandbox, 0, &["alias", "kettlebell-swing", "RDL"]);
    assert_eq!(exercises(&sandbox, 0, &["show", "rdl"])["id"], "kettlebell-swing");
    exercises(&sandbox, 0, &["alias", "kettlebell-swing", "RDL", "--remove"]);
    assert_eq!(exercises(&sandbox, 0, &["show", "rdl"])["id"], usual);
    exercises(&sandbox, 2, &["alias", "kettlebell-swing", "Goblet Squat"]);
}

#[test]
fn hiding_an_exercise_hides_its_twins_but_hiding_a_twin_leaves_it() {
    let sandbox = Sandbox::new();
    let row =
        json!({"id": "Goblet_Squat", "name": "Goblet Squat", "primaryMuscles": ["quadriceps"]});
    sandbox.write("free.json", json!([row]));
    exercises(&sandbox, 0, &["import", "free.json"]);
    let all = exercises(&sandbox, 0, &["export"]);
    exercises(&sandbox, 0, &["hide", "goblet squat"]);
    assert_eq!(exercises(&sandbox, 0, &["show", "EXERCISE:Goblet_Squat"])["hidden"], true);
    assert!(!exercises(&sandbox, 0, &["export"]).to_string().contains(r#""name":"Goblet Squat""#));
    exercises(&sandbox, 0, &["unhide", "goblet-squat"]);
    assert_eq!(exercises(&sandbox, 0, &["export"]), all);
    exercises(&sandbox, 0, &["hide", "EXERCISE:Goblet_Squat"]);
    assert_eq!(exercises(&sandbox, 0, &["show", "goblet-squat"])["hidden"], false);
}

#[test]
fn a_resorted_sheet_keeps_the_ids_and_labels_that_it_had() {
    let sandbox = Sandbox::new();
    let sheet = |names: &[&str]| {
        let rows: String = names.iter().map(|name| format!("{name},Novice,Soleus\n")).collect();
        format!("Exercise,Difficulty Level,Prime Mover Muscle\n{rows}")
    };
    sandbox.write("old.csv", sheet(&["Blorp", "Zorb"]));
    sandbox.write("new.csv", sheet(&["Arble", "Zorb", "Blorp"]));
    exercises(&sandbox, 0, &["import", "old.csv"]);
    exercises(&sandbox, 0, &["add", "Blorp", "--joints", "ankles"]);
    let report = exercises(&sandbox, 0, &["import", "new.csv"]);
    assert_eq!((&report["added"], &report["unchanged"]), (&json!(1), &json!(2)));
    for (name, number) in [("Blorp", 1), ("Zorb", 2), ("Arble", 3)] {
        assert_eq!(
            exercises(&sandbox, 0, &["show", name])["id"],
            format!("CANONICAL:FFDB:{number}")
        );
    }
    assert_eq!(exercises(&sandbox, 0, &["show", "Blorp"])["loaded_joints"], json!(["ankles"]));
}

#[test]
fn a_file_of_our_own_gets_custom_ids_and_exports_to_another_database() {
    let sandbox = Sandbox::new();
    let sheet = "id;name;joints;map_to\n7;Zorb;hips;\n8;Zorb Again;;7\n;Goblet Squat;neck;\n";
    sandbox.write("ours.csv", sheet);
    let report = exercises(&sandbox, 0, &["import", "ours.csv"]);
    assert_eq!((&report["added"], &report["built_in"]), (&json!(2), &json!(1)));
    assert_eq!(report["made_cautious"], json!(["goblet-squat"]));
    assert_eq!(exercises(&sandbox, 0, &["show", "Zorb Again"])["map_to"], "CUSTOM:Zorb");

    let all = exercises(&sandbox, 0, &["export"]);
    sandbox.write("all.json", &all);
    assert_eq!(exercises(&sandbox, 0, &["--db", "other.db", "import", "all.json"])["added"], 2);
    assert_eq!(exercises(&sandbox, 0, &["--db", "other.db", "export"]), all);
}

#[test]
fn a_mapped_name_is_not_programmed_beside_what_it_maps_to() {
    let today = jiff::Zoned::now().date();
    let days = (1..=10).map(|weeks| today - jiff::Span::new().weeks(weeks));
    let rows: String = days.map(|day| format!("{day},Zorblat,50,8\n").repeat(3)).collect();
    for wish in ["--favorite", "--include"] {
        let sandbox = Sandbox::new();
        sandbox.write("log.csv", format!("Date,Exercise,Weight (kg),Reps\n{rows}"));
        sandbox.json(0, &["history", "import", "log.csv", "--athlete", "ann"]);
        let levels = ["--strength", "high", "--skill", "high"];
        sandbox.json(0, &[&["athletes", "update", "ann", wish, "Zorblat"], &levels[..]].concat());
        exercises(&sandbox, 0, &["map", "Zorblat", "seated-cable-row"]);
        sandbox.json(0, &["programme", "create", "--builtin", "upper-lower-4"]);
        let week = sandbox.json(0, &["programme", "week", "1"]).to_string();
        let has = |id: &str| week.contains(&format!(r#""exercise_id":"{id}""#));
        assert_ne!(has("CUSTOM:Zorblat"), has("seated-cable-row"), "{wish}");
    }
}
