use crate::sandbox::Sandbox;

const SHEET: &str = "\
Our exercises
Name;Muscle;Pattern;Loaded Joints;Demands;Equipment
Sandpit Dumbbell Lunge;quads;lunge;hips;single leg;
";

#[test]
fn wrong_labels_are_reported_and_the_suggested_copy_is_clean() {
    let sandbox = Sandbox::new();
    sandbox.write("gym.csv", SHEET);
    let report = sandbox.text(1, &["catalog", "check", "gym.csv", "--suggest"]);
    assert!(report.contains("is a lunge, but loaded_joints lacks knees"), "{report}");
    assert!(report.contains("has dumbbells in its name"), "{report}");
    assert!(sandbox.read("gym.suggested.json").contains("knees"));
    sandbox.text(0, &["catalog", "check", "gym.suggested.json"]);
}

#[test]
fn a_typo_in_a_sheet_names_its_cell() {
    let sandbox = Sandbox::new();
    sandbox.write("gym.csv", SHEET.replace("hips", "hipz"));
    let reply = sandbox.json(2, &["catalog", "check", "gym.csv"]);
    assert_eq!(
        reply["error"]["message"],
        r#"gym.csv: line 3, column "Loaded Joints": unknown joint "hipz"; did you mean "hips"?"#
    );
}
