//! `spotter athletes`.

mod flags;
mod invite;
mod members;
mod render;
mod subject;

use clap::Subcommand;
use spotter_core::catalog::Joint;
use spotter_core::code::Code;
use spotter_core::fault::Fault;
use spotter_core::ids::UserId;
use spotter_ops::Result;
use spotter_ops::athletes::{
    AddAthlete, AthleteFields, EraseAthlete, ExportAthlete, ListAthletes, ListLimits, ShowAthlete,
    UpdateAthlete,
};
use spotter_ops::attention::ListAttention;

use super::{Session, Verdict, output};
use flags::{Changes, Flags, is_a_list};
use members::ListFlags;

#[derive(Subcommand)]
pub enum Command {
    /// Put a person on record, from flags or a JSON file; or everybody on a member list (CSV or XLSX)
    Add {
        #[command(flatten)]
        flags: Box<Flags>,
        /// They are somebody new, though an athlete has their name or one like it
        #[arg(long)]
        new: bool,
        #[command(flatten)]
        list: Box<ListFlags>,
    },
    /// Show a person's record
    Show {
        /// May be left out when there is only one athlete
        id: Option<UserId>,
    },
    /// List everyone on record
    List,
    /// List everyone's limits that are in force or still to come
    Limits {
        /// Only those whose last day is within a week
        #[arg(long)]
        lapsing: bool,
        /// Only those on this joint
        #[arg(long)]
        joint: Option<Joint>,
    },
    /// List who needs a word: pain, missed reps or sessions, a record and the like
    Attention,
    /// Make a member's personal link to the app, in place of any earlier one; or revoke it
    Invite(invite::Invite),
    /// Change a record. Limits add up, and only the --lift flags remove one
    Update {
        #[command(flatten)]
        flags: Box<Flags>,
        #[command(flatten)]
        changes: Changes,
    },
    /// Print everything that is stored about a person, as JSON
    Export {
        /// May be left out when there is only one athlete
        id: Option<UserId>,
    },
    /// Remove a person with their history, plans and assessments, for good
    Erase {
        id: UserId,
        /// Confirm that this can't be undone
        #[arg(long)]
        yes: bool,
    },
}

impl Command {
    pub async fn run(self, session: &Session) -> Result<Verdict> {
        let context = &session.context;
        let reply = match self {
            Self::Add { mut flags, new, list } => {
                let file = flags.take_file().map(|path| session.globals.open(&path)).transpose()?;
                let usage = |message| Err(Fault::new(Code::Usage, message).into());
                let file = match file {
                    Some(file) if is_a_list(&file) => {
                        if new || *flags != Flags::default() {
                            return usage("a member list takes none of the flags for one person");
                        }
                        return session
                            .show(&context.run(list.request(file)).await?, members::render);
                    }
                    _ if *list != ListFlags::default() => {
                        return usage("--dry-run and the other flags for a member list need one");
                    }
                    file => file,
                };
                let fields = flags.fields(file.as_ref(), Changes::default())?;
                context
                    .run(AddAthlete(AthleteFields {
                        new: new.then_some(true).or(fields.new),
                        ..fields
                    }))
                    .await?
            }
            Self::Show { id } => context.run(ShowAthlete { athlete: id }).await?,
            Self::List => return list(session).await,
            Self::Attention => {
                return session.show(&context.run(ListAttention {}).await?, render::attention);
            }
            Self::Invite(invite) => return invite.run(session).await,
            Self::Limits { lapsing, joint } => return limits(session, lapsing, joint).await,
            Self::Export { id } => {
                let export = context.run(ExportAthlete { athlete: id }).await?;
                return output::print(&output::to_json(&export)?).map(|()| Verdict::Done);
            }
            Self::Erase { id, yes: false } => {
                let message = format!("erasing {id} can't be undone; add --yes to go ahead");
                return Err(Fault::new(Code::Usage, message).into());
            }
            Self::Erase { id, yes: true } => {
                return session
                    .show(&context.run(EraseAthlete { athlete: id }).await?, render::erased);
            }
            Self::Update { mut flags, changes } => {
                let file = flags.take_file().map(|path| session.globals.open(&path)).transpose()?;
                context.run(UpdateAthlete(flags.fields(file.as_ref(), changes)?)).await?
            }
        };
        let today = context.in_its_zone().await?.today();
        session.show(&reply, |reply| render::record(reply, today))
    }
}

async fn list(session: &Session) -> Result<Verdict> {
    let mut all = session.context.run(ListAthletes::default()).await?;
    while let after @ Some(_) = all.next.take() {
        let page = session.context.run(ListAthletes { after, limit: None }).await?;
        all.athletes.extend(page.athletes);
        all.next = page.next;
    }
    session.show(&all, render::list)
}

async fn limits(session: &Session, lapsing: bool, joint: Option<Joint>) -> Result<Verdict> {
    let page =
        |after| session.context.run(ListLimits { lapsing, joint, after, ..Default::default() });
    let mut all = page(None).await?;
    while let after @ Some(_) = all.next.take() {
        let more = page(after).await?;
        all.limits.extend(more.limits);
        all.next = more.next;
    }
    session.show(&all, render::limits)
}
