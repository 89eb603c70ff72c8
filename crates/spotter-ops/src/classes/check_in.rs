//! Checking in: a person's wishes for one class, and the limits that they bring.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use spotter_core::athlete::Athlete;
use spotter_core::caps::Cap;
use spotter_core::catalog::{Catalog, Demand, Joint, Muscle, ruled_out, settle_all};
use spotter_core::checkin::{self, ParsedCheckIn};
use spotter_core::fault::{Fault, Faults};
use spotter_core::ids::UserId;
use spotter_core::limit::{Author, Lift, Stated, WrittenLimit};
use spotter_core::select::{Client, Intensity, Profile, closest_safe};
use spotter_core::session::{Ask, CheckIn, Place, SessionId, Standing, TrainingSession};
use spotter_core::vocab::Set;

use super::edit::Edit;
use super::{ClassHeading, LoadedClass};
use crate::checkin::ParseCheckIn;
use crate::{Context, Operation, Result, Role};

const REQUESTS: Cap = Cap::new(20, "requests at a check-in");
const MESSAGES: Cap = Cap::new(20, "messages at a check-in");
const LIMITS: Cap = Cap::new(600, "limits at a check-in");

/// One person's check-in. It holds nothing from their record but their name.
#[derive(Debug, Serialize, JsonSchema)]
pub struct ClassCheckIn {
    pub class: ClassHeading,
    pub athlete: UserId,
    pub name: String,
    /// Missing until they have checked in.
    pub check_in: Option<CheckIn>,
    /// A clinician has put them on hold, so they are offered no exercises.
    pub on_hold: bool,
    /// What became of their requests, in words for them.
    pub notices: Vec<String>,
}

impl ClassCheckIn {
    pub(super) fn of(stored: &LoadedClass, place: &Place, catalog: &Catalog) -> Self {
        let profile = stored.profile(place, &[], catalog);
        let asks = place.check_in.iter().flat_map(|said| &said.requests);
        let notices = match &profile {
            _ if stored.session.is_finished => Vec::new(),
            None => vec!["Please see your clinician before you train.".to_owned()],
            Some(Ok(profile)) => asks.filter_map(|ask| notice(profile, catalog, ask)).collect(),
            Some(Err(_)) => Vec::new(),
        };
        Self {
            class: (&stored.session).into(),
            athlete: place.athlete.id.clone(),
            name: place.athlete.distinct_name(),
            check_in: place.check_in.clone(),
            on_hold: profile.is_none(),
            notices,
        }
    }
}

/// Reads one person's check-in.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ShowCheckIn {
    pub session_id: SessionId,
    pub athlete: UserId,
}

impl Operation for ShowCheckIn {
    type Reply = ClassCheckIn;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ClassCheckIn> {
        let stored = LoadedClass::read(context, &mut context.read(), &self.session_id).await?;
        let place = stored.place_for(context, &self.athlete)?;
        Ok(ClassCheckIn::of(&stored, place, &*context.catalog().await?))
    }
}

/// Checks a person in for one class. A wish that is given replaces the last; limits only add up.
///
/// Its limits go on their record. One with no dates holds on the day of the class.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SaveCheckIn {
    pub session_id: SessionId,
    pub athlete: UserId,
    pub intensity: Option<Intensity>,
    pub muscle_target: Option<Set<Muscle>>,
    pub muscle_lessen: Option<Set<Muscle>>,
    /// Exercises by id or name. One above their level waits for the coach.
    pub requests: Option<Vec<String>>,
    #[serde(default)]
    pub avoid_joints: Set<Joint>,
    #[serde(default)]
    pub avoid_demands: Set<Demand>,
    /// Exercises by id or name.
    #[serde(default)]
    pub avoid: Vec<String>,
    #[serde(default)]
    pub limits: Vec<WrittenLimit>,
    /// Plain words, such as "left knee is sore, more glutes". They add to all of the above.
    pub words: Option<String>,
    /// The answer to "Anything new with your health?". Any but a denial becomes a question, and
    /// no language model is sent it.
    pub health: Option<String>,
    /// Limits of this check-in's to remove. Only staff may, and not through an assistant.
    #[serde(default)]
    pub lift: Lift,
}

impl Operation for SaveCheckIn {
    type Reply = ClassCheckIn;
    const ROLES: &'static [Role] = Role::ANYONE;

    async fn perform(self, context: &Context) -> Result<ClassCheckIn> {
        let catalog = context.catalog().await?;
        // Before the transaction, since a model may take its time.
        let heard = self.hear(context, &catalog).await?;
        let mut writer = context.write().await?;
        let stored = LoadedClass::read(context, &mut writer, &self.session_id).await?;
        let place = stored.place_for(context, &self.athlete)?;
        stored.check_unfinished()?;
        let mut said = place.check_in.clone().unwrap_or_default();
        let (messages_before, urgent_before) = (said.words.len(), said.urgent.clone());
        let mut athlete = place.athlete.clone();
        let limits_heard = heard.iter().map(|(_, heard)| &heard.preferences);
        self.apply_limits(context, &stored.session, limits_heard, &mut athlete, &catalog)?;
        let profile = athlete.profile(Client::default(), stored.days(), &catalog)?;
        self.apply_wishes(&mut said, &profile, &catalog)?;
        for (words, heard) in heard {
            said.hear(words, heard, &profile, &catalog);
        }
        // No cap may stand between somebody and the advice to call an ambulance.
        if said.words.len() > messages_before && said.urgent == urgent_before {
            MESSAGES.check(said.words.len())?;
        }
        if athlete != place.athlete {
            writer.save_athlete(&mut athlete).await?;
        }
        writer.save_check_in(&self.session_id, &self.athlete, &said).await?;
        writer.commit().await?;
        ShowCheckIn { session_id: self.session_id, athlete: self.athlete }.perform(context).await
    }
}

impl SaveCheckIn {
    pub fn new(session_id: SessionId, athlete: UserId) -> Self {
        Self {
            session_id,
            athlete,
            intensity: None,
            muscle_target: None,
            muscle_lessen: None,
            requests: None,
            avoid_joints: Set::EMPTY,
            avoid_demands: Set::EMPTY,
            avoid: Vec::new(),
            limits: Vec::new(),
            words: None,
            health: None,
            lift: Lift::default(),
        }
    }

    /// Their answer about health and their own words, each with what was made of it.
    async fn hear(
        &self,
        context: &Context,
        catalog: &Catalog,
    ) -> Result<Vec<(String, ParsedCheckIn)>> {
        let mut heard = Vec::new();
        if let Some(answer) = &self.health {
            let found = checkin::parse_health(answer, catalog).map_err(|it| it.at("health"))?;
            heard.extend(found.map(|found| (answer.clone(), found)));
        }
        if let Some(text) = self.words.clone() {
            let at_words = |fault| Fault { place: Some("words".into()), ..fault };
            let reading = if heard.iter().any(|(_, found)| found.urgent.is_some()) {
                // Urgent advice waits for no model.
                checkin::parse(&text, catalog).map_err(at_words)?
            } else {
                let reading = context.run(ParseCheckIn { text: text.clone(), model: None }).await;
                reading.map_err(|error| error.map_faults(at_words))?.check_in
            };
            heard.push((text, reading));
        }
        Ok(heard)
    }

    /// Whatever was `heard` in their words can only add a limit.
    fn apply_limits<'a>(
        &self,
        context: &Context,
        class: &TrainingSession,
        heard: impl Iterator<Item = &'a Client>,
        Athlete { limits, .. }: &mut Athlete,
        catalog: &Catalog,
    ) -> Result<()> {
        let author = at_check_in(context, class);
        if !self.lift.is_empty() {
            let in_person = context.check_in_person("lift a limit")?;
            limits.lift(&self.lift, in_person, &author, catalog).map_err(|it| it.at("lift"))?;
        }
        let stated = Stated {
            joints: self.avoid_joints,
            demands: self.avoid_demands,
            exercises: &self.avoid,
            exercises_field: "avoid",
            limits: &self.limits,
        };
        limits.add(stated, &author, catalog)?;
        for heard in heard.map(Client::stated_limits) {
            // A word that names no exercise must not cost them the ache that came with it.
            let known = heard.exercises.iter().filter(|name| ruled_out(catalog, name).is_ok());
            let exercises = &known.cloned().collect::<Vec<_>>();
            limits.add(Stated { exercises, ..heard }, &author, catalog)?;
        }
        Ok(LIMITS.check(limits.said_for(class.id.as_str()).count())?)
    }

    fn apply_wishes(
        &self,
        said: &mut CheckIn,
        profile: &Profile,
        catalog: &Catalog,
    ) -> Result<(), Faults> {
        said.intensity = self.intensity.or(said.intensity);
        said.muscle_target = self.muscle_target.unwrap_or(said.muscle_target);
        said.muscle_lessen = self.muscle_lessen.unwrap_or(said.muscle_lessen);
        let Some(names) = &self.requests else { return Ok(()) };
        REQUESTS.check(names.len()).map_err(|fault| fault.at("requests"))?;
        let mut wanted = settle_all(catalog, names).map_err(|faults| faults.at("requests"))?;
        wanted.sort_unstable();
        wanted.dedup();
        said.ask_for(&wanted, profile, catalog);
        Ok(())
    }
}

fn at_check_in(context: &Context, class: &TrainingSession) -> Author {
    context.author().at_check_in(class.id.as_str(), class.date)
}

impl Edit {
    /// Lifts the limits that came with a check-in that is being dropped.
    pub fn drop_limits(&mut self, context: &Context, athlete: &UserId) -> Result<()> {
        let place = self.stored.place(athlete)?;
        if place.check_in.as_ref().is_none_or(|said| said.limits.is_empty()) {
            return Ok(());
        }
        let in_person = context.check_in_person("drop a check-in that holds a limit")?;
        let mut athlete = place.athlete.clone();
        athlete.limits.lift_check_in(in_person, &at_check_in(context, &self.stored.session));
        self.athletes_to_save.push(athlete);
        Ok(())
    }

    /// Has the limits that were said for the class hold on the day that it has moved to.
    pub fn move_limits(&mut self, context: &Context, old_day: Date) {
        let author = at_check_in(context, &self.stored.session);
        for Place { athlete, .. } in &mut self.stored.roster {
            let before = athlete.limits.clone();
            athlete.limits.follow_class(old_day, &author);
            self.athletes_to_save.extend((athlete.limits != before).then(|| athlete.clone()));
        }
        self.bears_on_check_ins |= self.stored.session.date != old_day;
    }
}

/// It never says which limit, since a link proves little about who holds it.
fn notice(profile: &Profile, catalog: &Catalog, ask: &Ask) -> Option<String> {
    let (ix, name) = (catalog.by_id(ask.exercise.id.as_str())?, &ask.exercise.name);
    if profile.restriction(catalog, ix).is_some() {
        let closest = closest_safe(profile, catalog, ix, |_| true);
        let offer =
            closest.first().map(|&other| format!(" You could ask for {}.", catalog[other].name));
        return Some(format!("{name} isn't safe for you today.{}", offer.unwrap_or_default()));
    }
    if catalog[ix].hidden {
        return Some(format!("{name} isn't offered here."));
    }
    match ask.standing {
        Standing::Accepted => None,
        Standing::Waiting => Some(format!("{name} is a step up, so it waits for your coach's OK.")),
        Standing::Declined => Some(format!("Your coach has said not today to {name}.")),
    }
}
