//! One athlete's plans: workouts, programmes, logs of them, and the briefing.

mod agenda;
mod amend;
mod briefing;
mod calendar;
mod change;
mod clashes;
mod corrections;
mod create;
mod diary;
mod edit;
mod feed;
mod give;
mod log;
mod logbook;
mod logs;
mod pain;
mod programmes;
mod proposal;
mod receipt;
mod recent;
mod sets;
mod today;
mod training;
mod view;
mod workouts;
mod worksheet;

pub use agenda::{Agenda, CareWeek, ShowAgenda, Task};
pub(crate) use amend::refresh_plans;
pub use briefing::{Briefing, GetBriefing};
pub use calendar::{Calendar, ExportProgramme, ReadFeed};
pub use change::{ChangeProgramme, ChangeTraining, ChangedSession, ProgrammeChanges};
pub use create::{CorrectDraft, CreateProgramme, CreateWorkouts, Created, WorkoutStub};
pub(crate) use diary::not_found;
pub use edit::{EditProgramme, EditWorkout};
pub use feed::{MakeFeed, RevokeFeed, ShowFeed};
pub use give::{GiveProgramme, Given};
pub use log::{LogWorkout, Logged};
pub use logs::{ListLogs, ListedLog, LogPage};
pub use programmes::{
    EndProgramme, Ended, ListProgrammes, ProgrammeList, ProgrammeReply, ShowProgramme, WeekReply,
};
pub use recent::{RecentExercise, RecentWorkout};
pub use sets::{CorrectSet, DeleteSet, LogSet, SetReply};
pub use today::{SuggestWorkout, Suggestion};
pub use view::{Label, Legend, PlannedWorkout, ProgrammeSummary};
pub use workouts::{DeleteWorkout, Deleted, ListWorkouts, ShowWorkout, WorkoutList, WorkoutReply};
pub use worksheet::{ShowWorksheet, WorksheetReply};

#[cfg(test)]
mod tests;
