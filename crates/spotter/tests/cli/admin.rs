use crate::sandbox::Sandbox;

#[test]
fn the_first_business_takes_over_what_was_stored_and_the_second_starts_empty() {
    let sandbox = Sandbox::new();
    sandbox.write("ann.json", r#"{"id": "ann", "avoid_joints": ["knees"]}"#);
    sandbox.json(0, &["athletes", "add", "ann.json"]);
    let made = ["North", "South"].map(|name| sandbox.json(0, &["admin", "create-business", name]));
    let audit = |business: usize| {
        let id = made[business]["business_id"].as_str().unwrap();
        sandbox.text(0, &["admin", "audit", "--business", id])
    };
    assert!(audit(0).contains("added joint knees") && !audit(1).contains("knees"));

    let token = made[0]["token"].as_str().unwrap();
    sandbox.json(0, &["backup", "everything"]);
    assert!(token.starts_with("spt_") && !sandbox.read("everything").contains(token));
}

#[test]
fn an_operator_adds_an_account_and_revokes_its_token() {
    let sandbox = Sandbox::new();
    let admin = |code, arguments: &[&str]| sandbox.json(code, &[&["admin"], arguments].concat());
    assert_eq!(admin(2, &["accounts"])["error"]["code"], "unknown_business");
    admin(0, &["create-business", "North"]);
    admin(0, &["add-account", "Cy", "--role", "coach", "--email", "cy@gym.test"]);
    let token = admin(0, &["create-token", "CY@gym.test"]);
    let revoke = ["revoke-token", token["id"].as_str().unwrap()];
    admin(0, &revoke);
    assert_eq!(admin(2, &revoke)["error"]["code"], "unknown_token");
}
