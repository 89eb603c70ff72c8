//! Every form that anybody can reach by following links, sent twice.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::json;
use spotter_ops::Role;

use super::browser_form::BrowserForm;
use super::connecting::{App, HOST};
use super::gym::{Gym, PASSWORD};
use super::pages::addresses;
use super::site::{Answer, Site, Visitor};
use super::tour::{self, Step};

const PAGES_OF_A_ROUTE: usize = 3;

/// `tests/data/every-form.json`: what the crawl needs to be told.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Script {
    /// Steps that follow the tour's, so that pages have forms to show.
    steps: Vec<Step>,
    /// Pages that no link leads to, which each visitor opens. Parameters are as in a [`Step`].
    pages: Vec<String>,
    /// What is typed in a field, by its name, or by its route, a space and its name.
    typed: BTreeMap<String, String>,
    /// The ends of routes that take away what other forms need. They are sent last, in this order.
    last: Vec<String>,
    /// The routes that take a post and that get no form here, each with the reason.
    not_sent: BTreeMap<String, String>,
}

struct Crawler {
    script: Script,
    site: Site,
    /// Another copy of the server, which gets each repeat.
    other: Site,
    routes: BTreeSet<String>,
    visitors: Vec<Visitor>,
    opened: BTreeSet<(usize, String)>,
    /// Who saw each form, and on which page.
    waiting: BTreeMap<Turn, Vec<(usize, String)>>,
    /// The route and button of each form that has worked.
    worked: BTreeSet<(String, String)>,
    refusals: BTreeMap<String, String>,
}

/// A form's place in [`Script::last`], its route and its button.
type Turn = (Option<usize>, String, String);

impl Crawler {
    /// The route that `address` leads to. A word in it wins over a parameter.
    fn route(&self, address: &str) -> String {
        let path: Vec<_> = address.split('?').next().unwrap().split('/').collect();
        let fits = |route: &&String| {
            let mut pairs = route.split('/').zip(&path);
            route.split('/').count() == path.len()
                && pairs.all(|(it, own)| it == *own || it.starts_with('{'))
        };
        self.routes
            .iter()
            .filter(fits)
            .min_by_key(|it| it.matches('{').count())
            .expect(address)
            .clone()
    }

    /// Notes the forms on the page at `start`, and on each new page that it leads to.
    async fn explore(&mut self, who: usize, start: &str) {
        let mut open = vec![start.to_owned()];
        while let Some(address) = open.pop() {
            let page = self.visitors[who].get(&address).await;
            for form in BrowserForm::each_on(&page, &address) {
                assert!(form.has("_once"), "the form to {} on {address} has no key", form.action);
                let name = (self.route(&form.action), form.button);
                if !self.worked.contains(&name) {
                    let rank = self.script.last.iter().position(|it| name.0.ends_with(it));
                    let seen = self.waiting.entry((rank, name.0, name.1)).or_default();
                    seen.push((who, address.clone()));
                    seen.dedup();
                }
            }
            let starts =
                addresses(&page.text, "action").filter(|it| it.ends_with("/questionnaire"));
            for link in addresses(&page.text, "href").chain(location(&page)).chain(starts) {
                if link.starts_with("/assets/") || link.starts_with("/api/") {
                    continue;
                }
                let route = self.route(&link);
                let alike = self
                    .opened
                    .iter()
                    .filter(|(by, it)| *by == who && it.starts_with(&format!("{route} ")));
                if alike.count() < PAGES_OF_A_ROUTE
                    && self.opened.insert((who, format!("{route} {link}")))
                {
                    open.push(link);
                }
            }
        }
    }

    /// Every row of every table but the one that remembers forms.
    async fn rows(&self) -> Vec<String> {
        let mut file = Vec::new();
        spotter_ops::backup::backup(self.site.operator.database(), &mut file).await.unwrap();
        let file = String::from_utf8(file).unwrap();
        let tables = file.split(r#"{"table":{"name":""#).filter(|it| !it.starts_with("sent_forms"));
        tables.flat_map(str::lines).filter(|it| it.starts_with('[')).map(str::to_owned).collect()
    }

    /// Whether the form worked. If it did, it is sent again, which must change nothing.
    async fn send_twice(&mut self, who: usize, form: BrowserForm) -> bool {
        let send = async |visitor: &Visitor, boundary| match form.has("file") {
            true => form.upload(visitor, boundary).await,
            false => form.send(visitor).await,
        };
        let first = send(&self.visitors[who], "first").await;
        if first.status >= 400 {
            let why = first.text.split(r#"role="alert""#).nth(1).unwrap_or_default();
            self.refusals.insert(self.route(&form.action), why.chars().take(200).collect());
            return false;
        }
        let before = self.rows().await;
        let second = send(&self.other.receive(&self.visitors[who]), "second").await;
        assert!(self.rows().await == before, "{} acted twice", form.action);
        let whole = |it: &Answer| (it.status, it.headers.clone(), it.text.clone());
        assert_eq!(whole(&second), whole(&first), "{}", form.action);
        if let Some(next) = location(&first).filter(|it| it.starts_with('/')) {
            self.explore(who, &next).await;
        }
        true
    }

    /// Tries the form on each page that had it, as it is there now, until it works.
    async fn try_each(&mut self, name: &(String, String), seen: Vec<(usize, String)>) -> bool {
        for (who, address) in seen {
            let forms = BrowserForm::each_on(&self.visitors[who].get(&address).await, &address);
            let is_it = |it: &BrowserForm| self.route(&it.action) == name.0 && it.button == name.1;
            let Some(form) = forms.into_iter().rfind(is_it) else { continue };
            let form = filled(form, &name.0, &self.script);
            let ticked = form.unticked.first().map(|(name, value)| form.clone().and(name, value));
            for form in std::iter::once(form).chain(ticked) {
                if self.send_twice(who, form).await {
                    return true;
                }
            }
        }
        false
    }
}

fn location(answer: &Answer) -> Option<String> {
    answer
        .headers
        .get("location")
        .map(|it| it.to_str().unwrap().split('#').next().unwrap().to_owned())
}

fn filled(mut form: BrowserForm, route: &str, script: &Script) -> BrowserForm {
    for (field, text) in &script.typed {
        match field.split_once(' ') {
            Some((only_at, name)) if only_at == route => form = form.without(name).and(name, text),
            None if form.has(field) && form.get(field).is_empty() => form = form.fill(field, text),
            _ => {}
        }
    }
    for name in form.required.clone() {
        if form.get(&name).is_empty() {
            form = form.fill(&name, &format!("Typed {}", route.len()));
        }
    }
    form
}

/// A browser in which `email` has signed in.
async fn signed_in(site: &Site, email: &str) -> Visitor {
    let answer = site
        .nobody()
        .send("POST /api/sign-in", json!({"email": email, "password": PASSWORD}))
        .await;
    site.nobody().at(HOST).with("cookie", answer.cookie()).with("sec-fetch-site", "same-origin")
}

#[tokio::test(flavor = "multi_thread")]
async fn every_form_acts_once_and_its_repeat_gets_the_same_answer() {
    let site = Site::new().await;
    let mut gym = Gym::busy(&site).await;
    let mut visitors = vec![signed_in(&site, "owner@alpha.test").await];
    for (role, id) in
        [(Role::Clinician, "clinician"), (Role::Coach, "coach"), (Role::Client, "bob")]
    {
        gym.member(&site, role, id).await;
        visitors.push(signed_in(&site, &format!("{id}@alpha.test")).await);
    }
    visitors.push(site.nobody().with("cookie", site.nobody().get("/tv").await.cookie()));

    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/every-form.json");
    let script = (std::fs::read_to_string(file).unwrap())
        .replace("{today}", &site.operator.today().to_string())
        .replace("{screen}", &site.waiting_screen().await.1);
    let script: Script = serde_json::from_str(&script).unwrap();
    for step in &script.steps {
        gym.advance_as_staff(step).await;
    }
    let mut starts = vec![App::register(&visitors[0], "Helper").await.page(&[])];
    starts.extend(script.pages.iter().map(|page| tour::path(page, &gym.kept)));
    let link = gym.staff.owner.send("POST /api/athletes/ann/link", json!({})).await;
    starts.push(link.json(link.status)["path"].as_str().unwrap().to_owned());

    let is_page =
        |it: &String| !["/api/", "/mcp", "/.well-known/"].iter().any(|door| it.starts_with(door));
    let mut crawler = Crawler {
        script,
        other: Site::on(site.operator.clone()),
        routes: site.paths().into_iter().filter(is_page).collect(),
        site,
        visitors,
        opened: BTreeSet::new(),
        waiting: BTreeMap::new(),
        worked: BTreeSet::new(),
        refusals: BTreeMap::new(),
    };
    for start in &starts {
        for who in 0..crawler.visitors.len() {
            crawler.explore(who, start).await;
        }
    }
    let mut tries = BTreeMap::<_, usize>::new();
    while let Some(((_, route, button), seen)) = crawler.waiting.pop_first() {
        let name = (route, button);
        let tried = tries.entry(name.clone()).or_default();
        *tried += 1;
        if *tried <= PAGES_OF_A_ROUTE
            && !crawler.worked.contains(&name)
            && crawler.try_each(&name, seen).await
        {
            crawler.worked.insert(name);
        }
    }

    let mut missed = BTreeMap::new();
    for route in &crawler.routes {
        let methods =
            crawler.site.nobody().send(&format!("PUT {}", route.replace(['{', '}'], "")), "").await;
        let takes_posts =
            methods.headers.get("allow").expect(route).to_str().unwrap().contains("POST");
        let has_worked = crawler.worked.iter().any(|(it, _)| it == route);
        if takes_posts && !has_worked && !crawler.script.not_sent.contains_key(route) {
            missed.insert(route, crawler.refusals.get(route));
        }
    }
    println!("{} forms and buttons worked", crawler.worked.len());
    assert!(
        missed.is_empty(),
        "no form to these worked. Fill it in, or lead the crawl to it: {missed:#?}"
    );
}
