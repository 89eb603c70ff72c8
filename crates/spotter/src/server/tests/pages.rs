//! Every page that a link leads to, opened by nobody, by each role and by another business.

use std::collections::{BTreeMap, BTreeSet};

use spotter_ops::Role;

use super::gym::{Gym, Staff};
use super::site::{Site, Visitor};

/// The library links to hundreds of pages of one kind, and a plan to one for each pick.
const PAGES_OF_A_KIND: usize = 2;

/// What staff found by following every link.
#[derive(Default)]
pub struct Crawl {
    pages: BTreeSet<String>,
    /// The address that each form posts to.
    forms: BTreeSet<String>,
    pub text: String,
}

impl Crawl {
    pub async fn follow_links(&mut self, visitor: &Visitor) {
        let (mut open, mut seen) = (vec!["/".to_owned()], BTreeSet::new());
        let mut kinds = BTreeMap::<String, usize>::new();
        while let Some(address) = open.pop() {
            let answer = visitor.get(&address).await;
            assert!(answer.status < 400, "a link leads to {address}: {}", answer.text);
            let moved = answer.headers.get("location").map(|it| it.to_str().unwrap().to_owned());
            // A visit starts from a form that picks its protocol.
            let starts =
                addresses(&answer.text, "action").filter(|it| it.ends_with("/questionnaire"));
            for link in addresses(&answer.text, "href").chain(moved).chain(starts) {
                let is_page = !link.starts_with("/assets/") && !link.starts_with("/api/");
                if is_page && seen.insert(link.clone()) {
                    let count = kinds.entry(kind(&link)).or_default();
                    *count += 1;
                    open.extend((*count <= PAGES_OF_A_KIND).then_some(link));
                }
            }
            let posts = answer.text.split("<form").filter(|form| form.contains(r#"method="post""#));
            self.forms.extend(posts.filter_map(|form| addresses(form, "action").next()));
            self.text += &answer.text;
            self.pages.insert(address);
        }
    }
}

/// The values of an `attribute` that are addresses on this site.
pub fn addresses<'a>(html: &'a str, attribute: &str) -> impl Iterator<Item = String> + use<'a> {
    let after: Vec<&str> = html.split(&format!(r#" {attribute}="/"#)).skip(1).collect();
    let paths = after.into_iter().filter_map(|rest| rest.split(['"', '#']).next());
    paths.map(|path| format!("/{}", path.replace("&amp;", "&")))
}

/// An address without its query, and without the exercise that it is about.
fn kind(address: &str) -> String {
    let path = address.split('?').next().unwrap();
    match path.strip_prefix("/library/exercises/") {
        Some(rest) => {
            format!("/library/exercises/*{}", rest.find('/').map_or("", |at| &rest[at..]))
        }
        None => path.to_owned(),
    }
}

/// A gym with a class under way, a history, a programme and a patient, and all its pages.
async fn busy_gym(site: &Site) -> (Gym, Crawl) {
    let gym = Gym::busy(site).await;
    let mut crawl = Crawl::default();
    crawl.follow_links(&gym.staff.owner).await;
    crawl.follow_links(&gym.staff.clinician).await;
    (gym, crawl)
}

/// Opens every page, none of which may fail or show one of `words`.
async fn assert_pages_hide(crawl: &Crawl, visitor: &Visitor, words: &[&str]) {
    for address in &crawl.pages {
        let answer = visitor.get(address).await;
        assert!(answer.status < 500, "{address}: {}", answer.text);
        for word in words {
            assert!(!answer.text.to_lowercase().contains(word), "{address} shows {word}");
        }
    }
}

#[tokio::test]
async fn each_role_sees_on_the_pages_only_what_is_theirs() {
    let site = Site::new().await;
    let (gym, crawl) = busy_gym(&site).await;
    let parts = [
        "/plan",
        "/floor",
        "/blueprint",
        "/why",
        "/check-in",
        "/limits",
        "/profile",
        "/programme",
        "/import",
        "/log/import-",
        "/visits/",
        "/questionnaire",
        "/library/mappings",
        "/library/gaps",
        "/settings/audit",
        "/settings/screens",
        "/settings/weights",
        "/programmes/give",
        "/new-workout",
        "/edit",
        "/week",
        "/repeat",
    ];
    for part in parts {
        assert!(crawl.pages.iter().any(|page| page.contains(part)), "no link leads to {part}");
    }
    for word in ["alpha-staff", "alpha-private", "alpha-clinical", "Zorblat Raise"] {
        assert!(crawl.text.contains(word), "no page shows {word}, so a leak of it can't be found");
    }

    let others = ["alpha-private", "alpha-staff", "alpha-clinical", "zorblat raise"];
    for (role, athlete, hidden) in [
        (Role::Coach, "coach", ["alpha-clinical"].as_slice()),
        (Role::Owner, "partner", &["alpha-clinical"]),
        (Role::Client, "ann", &["alpha-staff"]),
        (Role::Client, "bob", &others),
    ] {
        assert_pages_hide(&crawl, &gym.member(&site, role, athlete).await, hidden).await;
    }
}

#[tokio::test]
async fn nobody_outside_a_business_sees_its_pages_or_posts_its_forms() {
    let site = Site::new().await;
    let (gym, mut crawl) = busy_gym(&site).await;
    // A class's QR code is for anybody who can see it.
    crawl.pages.retain(|page| !page.starts_with("/join/"));
    crawl.forms.retain(|form| !form.starts_with("/join/"));
    assert!(crawl.forms.len() > 20, "{:?}", crawl.forms);
    let Staff { owner, clinician } = Staff::under(&site, site.business("Stranger").await).await;
    // The gym's own TV is as much outside these pages as anybody.
    let (own_tv, other_tv) = (site.screen(&gym.staff.owner).await, site.screen(&owner).await);
    assert!(!other_tv.get("/tv").await.text.contains("alpha"));
    let before = gym.rows(&site).await;
    for outsider in [site.nobody(), owner, clinician, own_tv] {
        assert_pages_hide(&crawl, &outsider, &["alpha-"]).await;
        for form in &crawl.forms {
            let answer = outsider.submit(form, "").await;
            assert!(answer.status < 500 && !answer.text.contains("alpha-"), "{form}: {answer:?}");
        }
    }
    assert_eq!(gym.rows(&site).await, before);
}
