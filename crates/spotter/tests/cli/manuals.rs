use crate::sandbox::Sandbox;

#[test]
fn every_shell_completes_the_flags_of_nested_commands() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "PowerShell", "zsh"] {
        assert!(sandbox.text(0, &["completions", shell]).contains("avoid-joints"), "{shell}");
    }
    assert!(sandbox.text(2, &["completions", "csh"]).contains("bash"));
}

#[test]
fn the_manual_has_each_page_that_it_refers_to() {
    let sandbox = Sandbox::new();
    let page = sandbox.text(0, &["man"]);
    assert!(page.contains(r"spotter\-rehab(1)") && page.contains("Seconds for all the calls"));
    sandbox.text(0, &["man", "--dir", "man/man1"]);
    assert!(sandbox.read("man/man1/spotter-rehab.1").contains(r"spotter\-rehab\-prescribe(1)"));
    assert!(sandbox.read("man/man1/spotter-rehab-prescribe.1").contains(r"\-\-handout"));

    sandbox.write("taken", "");
    assert!(sandbox.text(2, &["man", "--dir", "taken"]).contains("taken: can't be written"));
}
