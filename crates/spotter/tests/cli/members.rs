//! A booking system's member list and roster at the command line.

use crate::sandbox::Sandbox;

fn count(sandbox: &Sandbox) -> usize {
    sandbox.json(0, &["athletes", "list"])["athletes"].as_array().unwrap().len()
}

#[test]
fn a_list_is_previewed_settled_and_imported_and_a_roster_then_finds_its_members() {
    let sandbox = Sandbox::new();
    sandbox.write("members.csv", include_str!("../../../../examples/members.csv"));
    sandbox.json(0, &["athletes", "add", "mei", "--name", "Mei Chan"]);
    let add = |code, more: &[&str]| {
        sandbox.text(code, &[&["athletes", "add", "members.csv"], more].concat())
    };
    let preview = add(0, &["--dry-run"]);
    for shown in
        ["Would add 3 athletes", "may be Mei Chan (id mei)", "Sore left knee", ": cancelled"]
    {
        assert!(preview.contains(shown), "{preview}");
    }
    assert!(add(2, &[]).contains("--same-person 2"));
    add(2, &["--same-person", "2", "--strength", "high"]);
    assert_eq!(count(&sandbox), 1);
    assert!(add(0, &["--same-person", "2"]).contains("Added 3 athletes"));
    assert!(add(0, &[]).contains("Added 0 athletes"));

    sandbox.write("booked.csv", "First Name,Last Name,Phone,Remarks\nJonas,Weber,555 0102,late");
    let plan = ["group", "plan", "booked.csv", "--ignore-column", "Remarks"];
    assert!(sandbox.text(2, &plan[..3]).contains(r#"--ignore-column "Remarks""#));
    assert!(sandbox.text(0, &plan).contains("Columns left out: Phone and Remarks."));
    assert!(sandbox.json(0, &plan).to_string().contains(r#""1002""#));
}

#[test]
fn a_missing_file_is_no_person_and_a_dry_run_adds_none() {
    let sandbox = Sandbox::new();
    for path in ["members.csv", "Members.XLS", "list.txt", "members.cvs", "./members", "/no/list"] {
        let error = &sandbox.json(2, &["athletes", "add", path])["error"];
        assert_eq!(error["code"], "unreadable_file", "{path}");
    }
    sandbox.json(2, &["athletes", "add", "tom", "--dry-run"]);
    assert_eq!(count(&sandbox), 0);
    for id in ["tom.lee", "K/101", "ann@example.com"] {
        sandbox.json(0, &["athletes", "add", id]);
    }
}

#[test]
fn a_catalogue_names_the_flag_that_ignores_its_column() {
    let sandbox = Sandbox::new();
    sandbox.write("own.csv", "Name,Remarks\nKeg Toss,fun");
    for (command, flag) in [
        (&["exercises", "import", "own.csv"][..], "--ignore-column"),
        (&["exercises", "export", "--catalog", "own.csv"], "--ignore-catalog-column"),
    ] {
        assert!(sandbox.text(2, command).contains(&format!(r#"{flag} "Remarks""#)));
        sandbox.text(0, &[command, &[flag, "Remarks"]].concat());
    }
}
