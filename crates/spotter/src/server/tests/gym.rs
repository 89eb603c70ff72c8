//! A business that takes the tour, with its staff and members.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use spotter_ops::accounts::{NewBusiness, Password};
use spotter_ops::{Role, backup};

use super::connecting::{App, HOST};
use super::site::{Answer, Site, Visitor};
use super::tour::{self, Kept, Step};

pub const PASSWORD: &str = "a long password";

/// Between them, these two may take every step.
pub struct Staff {
    pub owner: Visitor,
    pub clinician: Visitor,
}

impl Staff {
    pub async fn under(site: &Site, owner: Visitor) -> Self {
        let clinician = site.member(&owner, json!({"name": "Cleo", "role": "clinician"})).await;
        Self { owner, clinician }
    }

    pub fn fit_for(&self, step: &Step) -> Visitor {
        if step.admits(Role::Owner) { self.owner.clone() } else { self.clinician.clone() }
    }
}

/// A business that is taking the tour. Each has the athletes `ann` and `bob`.
pub struct Gym {
    id: String,
    pub mark: &'static str,
    pub staff: Staff,
    pub kept: Kept,
}

impl Gym {
    pub async fn new(site: &Site, mark: &'static str) -> Self {
        let business = NewBusiness {
            name: format!("Gym {mark}"),
            owner_name: Some(format!("Owner {mark}-staff")),
            email: Some(format!("owner@{mark}.test").parse().unwrap()),
            password: Some(Password::new(PASSWORD)),
        };
        let made = site.server.reception().create_business(business).await.unwrap();
        let owner = site.bearer(&made.token);
        for id in ["ann", "bob"] {
            owner.send("POST /api/athletes", json!({"id": id})).await.json(201);
        }
        let (_, code) = site.waiting_screen().await;
        let kept = json!({"code": code, "mark": mark, "athletes": "ann", "roster": "ann", "templates": "full_body_bmf", "conditions": "pregnancy"});
        let kept = serde_json::from_value(kept).unwrap();
        Self {
            id: made.business_id.to_string(),
            mark,
            staff: Staff::under(site, owner).await,
            kept,
        }
    }

    /// A gym that has taken the tour up to where it starts to clear up.
    pub async fn busy(site: &Site) -> Self {
        let mut gym = Self::new(site, "alpha").await;
        let is_clearing_up = |step: &Step| step.call.starts_with("DELETE /api/classes/");
        for step in tour::steps().iter().take_while(|step| !is_clearing_up(step)) {
            gym.advance_as_staff(step).await;
        }
        gym
    }

    pub async fn member(&self, site: &Site, role: Role, athlete: &str) -> Visitor {
        let account = json!({
            "name": athlete,
            "role": role,
            "athlete": (role == Role::Client).then_some(athlete),
            "email": format!("{athlete}@{}.test", self.mark),
            "password": PASSWORD,
        });
        site.member(&self.staff.owner, account).await
    }

    /// Takes the step as somebody who should be let in.
    pub async fn advance(&mut self, step: &Step, visitor: &Visitor) -> Answer {
        if step.connects {
            let name = format!("{}-private", self.mark);
            App::register(&visitor.at(HOST), &name).await.connect(&visitor.at(HOST)).await;
        }
        let answer = step.take(visitor, &self.kept).await;
        assert!(step.succeeded(&answer), "{}: {answer:?}", step.call);
        step.keep_from(&answer, &mut self.kept);
        answer
    }

    pub async fn advance_as_staff(&mut self, step: &Step) -> Answer {
        self.advance(step, &self.staff.fit_for(step)).await
    }

    /// Its ids, for somebody who puts a `mark` of their own on what they send.
    pub fn kept_by(&self, mark: &str) -> Kept {
        let mut kept = self.kept.clone();
        kept.insert("mark".to_owned(), Value::from(mark));
        // A screen that shows a code is nobody's yet.
        kept.insert("code".to_owned(), Value::from("000000"));
        kept
    }

    /// Every row that it has, in any table, but those about visitors whose business is not known.
    pub async fn rows(&self, site: &Site) -> BTreeSet<String> {
        self.rows_outside(
            site,
            &["oauth_clients", "password_attempts", "screen_codes", "sent_forms"],
        )
        .await
    }

    pub async fn rows_outside(&self, site: &Site, tables: &[&str]) -> BTreeSet<String> {
        let mut file = Vec::new();
        backup::backup(site.operator.database(), &mut file).await.unwrap();
        let file = String::from_utf8(file).unwrap();
        let is_wanted = |text: &&str| !tables.iter().any(|name| text.starts_with(name));
        let wanted = file.split(r#"{"table":{"name":""#).filter(is_wanted);
        let own = format!(r#""{}""#, self.id);
        wanted.flat_map(str::lines).filter(|row| row.contains(&own)).map(str::to_owned).collect()
    }
}
