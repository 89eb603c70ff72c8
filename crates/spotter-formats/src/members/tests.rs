use jiff::civil::date;
use spotter_core::catalog::Catalog;

use super::*;
use crate::table::tests::workbook_of;

fn try_list(text: &str) -> Result<MemberList, Faults> {
    read(&Source::new("members.csv", text).unwrap(), None, date(2026, 6, 1))
}

fn list(text: &str) -> MemberList {
    try_list(text).unwrap()
}

fn names(text: &str) -> Vec<String> {
    list(text).people.into_iter().map(|it| it.member.name).collect()
}

#[test]
fn a_name_is_joined_in_each_language() {
    for (text, name) in [
        ("Last name,First name,Nickname\nOkafor,Tom,T", "Tom Okafor"),
        ("firstName,middleName,lastName\nTom,A.,Okafor", "Tom A. Okafor"),
        ("Customer Name,Emergency Contact Name\n\"Okafor, Tom\",Ada Okafor", "Tom Okafor"),
        ("Name\n\"Tom Okafor, Jr.\"", "Tom Okafor, Jr."),
        ("Full name,Name (emergency contact)\nTom Okafor,Ada Okafor", "Tom Okafor"),
        ("Name,Surname\nTom,Okafor", "Tom Okafor"),
        ("Name,Surname\nTom Okafor,Okafor", "Tom Okafor"),
        ("Member,First Name,Last Name\nYes,Li,Na", "Li Na"),
        ("Vorname;Nachname\nJürgen;Müller", "Jürgen Müller"),
        ("Name;Vorname\nMüller;Jürgen", "Jürgen Müller"),
        ("Nombre;Primer apellido;Segundo apellido\nAna;Ruiz;Gil", "Ana Ruiz Gil"),
        ("Nom;Prénom\nMartin;Zoé", "Zoé Martin"),
        ("Cognome;Nome\nRossi;Luca", "Luca Rossi"),
        ("Nome;Sobrenome\nJoão;Silva", "João Silva"),
        ("名,姓\n大文,陳", "陳大文"),
        ("First Name,Last Name\n大文,陈", "陈大文"),
        ("姓名 Name,電話\n陳大文,91234567", "陳大文"),
    ] {
        assert_eq!(names(text), [name], "{text}");
    }
}

#[test]
fn a_reports_own_rows_are_nobody() {
    let text = "0,1,2\nLast name,First name,ID\nCho,Mina,165\nLast name,First name,ID\n\
                ,Ana Woo,46\nTotal records: 2,Total records: 2,\nExported on 1 June 2026";
    assert_eq!(names(text), ["Mina Cho", "Ana Woo"]);
}

#[test]
fn the_rows_of_one_person_are_one_and_namesakes_are_two() {
    let people = list(
        "Customer Name,Customer Email,Status,Date of birth\n\
         Tom Lee,tom@example.com,cancelled,1970-05-01\n\
         Tom Lee,TOM@example.com,active,\n\
         Tom Lee,tom@example.com,cancelled,2004-02-02\n\
         Tom Lee,other@example.com,hold,\n",
    )
    .people;
    let found: Vec<_> = people.iter().map(|it| (it.member.line, it.lapse.as_deref())).collect();
    assert_eq!(found, [(2, None), (4, Some("cancelled")), (5, None)]);
    let clash = try_list("Id,Name\n7,Ann Lee\n7,Bo Chan").err().unwrap().to_string();
    assert_eq!(clash, r#"members.csv: line 3: has the same id as "Ann Lee" on line 2"#);
}

#[test]
fn only_a_status_that_has_ended_is_a_lapse() {
    let has_lapsed =
        |heading, cell| list(&format!("Name,{heading}\nAnn,{cell}")).people[0].lapse.is_some();
    for status in
        ["INACTIVE", "Ex-Member", "Non-Member", "Alumni", "Gekündigt", "résilié", "已取消"]
    {
        assert!(has_lapsed("Client Status", status), "{status}");
    }
    for status in ["Active", "On-Ramp", "Frozen", "Suspended", "Pending cancel", "Gold", ""] {
        assert!(!has_lapsed("Status", status), "{status}");
    }
    assert!(has_lapsed("Status", "Left") && has_lapsed("Status", "Left in 2024"));
    assert!(!has_lapsed("Status", "3 classes left") && !has_lapsed("Status", "Left knee injury"));
    assert!(has_lapsed("Active", "FALSE") && has_lapsed("Archived", "yes"));
    assert!(!has_lapsed("Active", "") && !has_lapsed("Booking status", "Cancelled"));
}

#[test]
fn health_is_found_in_any_column_and_the_rest_is_named() {
    let list = list("Name,Phone,Tags,Medical notes,Notes\nAnn,5550100,knee injury,asthma,VIP");
    let lines: Vec<_> = list.people[0].on_file.iter().map(OnFile::line).collect();
    assert_eq!(lines, ["Tags: knee injury", "Medical notes: asthma", "Notes: VIP"]);
    assert_eq!(list.columns_read, ["Name", "Medical notes"]);
    assert_eq!(list.columns_left_out, ["Phone", "Tags", "Notes"]);
    let book = workbook_of(&[("All", "Name\nAnn"), ("Extra", "Ann has a sore knee")]);
    assert_eq!(read(&book, None, date(2026, 6, 1)).err().unwrap().0[0].code, Code::SeveralSheets);
}

#[test]
fn a_remark_that_names_an_ailment_is_kept_and_a_word_for_none_is_not() {
    let list = list("Name,Red Alert,Notes,Verletzungen\nAnn,ACL repair 2015,Pays late,Keine");
    let is_kept = |cell: &OnFile| cell.limits(Catalog::builtin()).unwrap().is_some();
    assert!(list.people[0].on_file.iter().map(is_kept).eq([true, false, false]));
}

#[test]
fn a_birthday_is_never_guessed_and_a_bad_one_costs_nobody_their_place() {
    let asked = try_list("Name,DOB\nAnn,03/04/1990\nBo,05/06/1991").err().unwrap();
    assert_eq!(asked.0.iter().map(|it| it.code).collect::<Vec<_>>(), [Code::AmbiguousDate]);
    let list = list("Name,DOB,Sexo\nAnn,03/04/1990,M\nBo,25/06/1991,H\nCy,31.12.,?");
    let facts: Vec<_> = list.people.iter().map(|it| (it.member.born, it.sex)).collect();
    let (ann, bo) = (Some(date(1990, 4, 3)), Some(date(1991, 6, 25)));
    assert_eq!(facts, [(ann, Some(Sex::Female)), (bo, Some(Sex::Male)), (None, None)]);
    assert_eq!(list.warnings.len(), 2);
}

#[test]
fn a_file_that_is_no_member_list_is_refused() {
    let too_many = format!("Name\n{}", "Ann\n".repeat(caps::MEMBERS.most + 1));
    for (text, code) in [
        ("a,b\n1,2", Code::NoHeader),
        ("Email\nann@example.com", Code::MissingColumn),
        ("Name,Email", Code::NoClients),
        ("Name,Status\nLee, Ann,Active", Code::StrayCell),
        (&too_many, Code::OverLimit),
    ] {
        assert_eq!(try_list(text).err().unwrap().0[0].code, code);
    }
}

#[test]
fn a_tag_that_tells_of_health_is_not_dropped() {
    let is_kept = |tag: &str| !list(&format!("Name,Tags\nAnn,{tag}")).people[0].on_file.is_empty();
    for tag in ["Bad back", "heart condition", "high blood pressure", "knee surgery @ St Mary's"] {
        assert!(is_kept(tag), "{tag}");
    }
    for tag in ["Welcome back", "Heart rate monitor", "a.pain@example.com"] {
        assert!(!is_kept(tag), "{tag}");
    }
}

#[test]
fn a_year_of_birth_in_two_digits_is_in_the_past() {
    let people = list("Name,DOB\nAnn,25/06/58\nBo,03/04/05\nCy,25/06/2058").people;
    let born: Vec<_> = people.iter().map(|it| it.member.born).collect();
    assert_eq!(born, [Some(date(1958, 6, 25)), Some(date(2005, 4, 3)), None]);
}
