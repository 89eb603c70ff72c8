//! Telling the screens of one process when to look at their pulse again.
//!
//! All who follow one class share one task, as do all the walls of one business. It sleeps until
//! the business commits something or a lap ends. It then reads a mark for each screen, and rings
//! only the [`Bell`]s whose mark has changed. A bell carries no data, so having one takes no role.

use std::collections::HashMap;
use std::future::pending;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use spotter_core::ids::{BusinessId, UserId};
use spotter_core::session::SessionId;
use spotter_store::Revisions;
use tokio::sync::watch;
use tokio::time::sleep;

use crate::classes::own_pulses;
use crate::screens::mark_of_screens;
use crate::{Context, Result, Role};

/// Which class a wall shows also goes by the time of day.
const WALLS_EVERY: SignedDuration = SignedDuration::from_secs(5);
const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_secs(1);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Topic {
    Class(SessionId),
    Walls,
}

#[derive(Debug, Default)]
struct Marks {
    /// For staff.
    whole: Option<String>,
    /// For each person in a class, or each paired screen.
    own: HashMap<UserId, String>,
    /// While this stays the same, so do a class's marks.
    versions: Option<(String, i64)>,
    /// When they may change with nothing written.
    due: Option<Timestamp>,
}

impl Marks {
    fn of(&self, whose: Option<&UserId>) -> Option<String> {
        whose.map_or(self.whole.as_ref(), |id| self.own.get(id)).cloned()
    }
}

type Topics = HashMap<(BusinessId, Topic), watch::Sender<Arc<Marks>>>;

/// Clones share their tasks.
#[derive(Clone, Default)]
pub struct Bells(Arc<Mutex<Topics>>);

/// Take it before reading a pulse, so that no change falls between the two.
pub struct Bell {
    marks: watch::Receiver<Arc<Marks>>,
    whose: Option<UserId>,
    mark: Option<String>,
    revisions: Revisions,
}

impl Bell {
    /// Ends once this screen's mark has changed.
    pub async fn rung(&mut self) {
        let Self { marks, whose, mark, .. } = self;
        drop(marks.wait_for(|marks| marks.of(whose.as_ref()) != *mark).await);
    }

    /// Whether the business has committed nothing at all since the bell was taken.
    pub fn is_quiet(&self) -> bool {
        self.revisions.has_changed().is_ok_and(|has_changed| !has_changed)
    }
}

impl Bells {
    /// For one `athlete`'s part of a class, or else for all of it.
    pub fn of_class(&self, context: &Context, id: &SessionId, athlete: Option<&UserId>) -> Bell {
        self.bell(context, Topic::Class(id.clone()), athlete.cloned())
    }

    /// For a paired screen, or for staff who show what one would.
    pub fn of_wall(&self, context: &Context) -> Bell {
        let screen = (context.actor.role == Role::Screen).then(|| context.actor.id.clone());
        self.bell(context, Topic::Walls, screen)
    }

    fn bell(&self, context: &Context, topic: Topic, whose: Option<UserId>) -> Bell {
        let revisions = context.database().revisions(&context.business);
        let start = || {
            let sender = watch::Sender::default();
            let (context, topic) = (context.clone(), topic.clone());
            tokio::spawn(self.clone().keep(context, topic, revisions.clone(), sender.clone()));
            sender
        };
        let key = (context.business.clone(), topic.clone());
        let marks = self.lock().entry(key).or_insert_with(start).subscribe();
        let mark = marks.borrow().of(whose.as_ref());
        Bell { marks, whose, mark, revisions }
    }

    /// Keeps the marks of `topic` up to date, until its last bell is dropped.
    async fn keep(
        self,
        context: Context,
        topic: Topic,
        mut revisions: Revisions,
        sender: watch::Sender<Arc<Marks>>,
    ) {
        let mut due = Some(context.now());
        loop {
            let time = async {
                let Some(due) = due else { return pending().await };
                sleep(Duration::try_from(due.duration_since(context.now())).unwrap_or_default())
                    .await;
            };
            tokio::select! {
                () = time => {}
                Ok(()) = revisions.changed() => {}
                () = sender.closed() => {
                    let mut topics = self.lock();
                    if sender.is_closed() {
                        topics.remove(&(context.business.clone(), topic.clone()));
                        return;
                    }
                }
            }
            let before = Arc::clone(&sender.borrow());
            let marks = match &topic {
                Topic::Class(id) => class_marks(&context, id, &before).await,
                Topic::Walls => wall_marks(&context).await.map(Some),
            };
            // With no marks every bell rings, and each screen meets the failure for itself.
            let failed =
                |_| Some(Marks { due: Some(context.now() + AFTER_A_FAILURE), ..Marks::default() });
            if let Some(marks) = marks.unwrap_or_else(failed) {
                sender.send_replace(Arc::new(marks));
            }
            due = sender.borrow().due;
        }
    }

    fn lock(&self) -> MutexGuard<'_, Topics> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// None if they are as they were `before`.
async fn class_marks(context: &Context, id: &SessionId, before: &Marks) -> Result<Option<Marks>> {
    let (mut reader, now) = (context.read(), context.now());
    let Some(pulse) = reader.class_pulse(id).await? else { return Ok(Some(Marks::default())) };
    let versions = Some((pulse.clone(), reader.class_training_version(id).await?));
    if versions == before.versions && before.due.is_none_or(|due| now < due) {
        return Ok(None);
    }
    let Some(class) = reader.class(id).await? else { return Ok(Some(Marks::default())) };
    let class = class.at(now);
    let own = own_pulses(&mut reader, &class, None).await?.into_iter();
    Ok(Some(Marks {
        whole: Some(format!("{pulse}.{}", class.round)),
        own: own.map(|(athlete, own)| (athlete, own.pulse)).collect(),
        versions,
        due: class.lap_end(),
    }))
}

async fn wall_marks(context: &Context) -> Result<Marks> {
    let (mark, lap_end) = mark_of_screens(&context.in_its_zone().await?).await?;
    let (screens, soon) = (context.read().screens().await?, context.now() + WALLS_EVERY);
    Ok(Marks {
        own: screens.iter().map(|it| (UserId::new(it.id.as_str()), mark.clone())).collect(),
        whole: Some(mark),
        versions: None,
        due: Some(lap_end.map_or(soon, |end| end.min(soon))),
    })
}
