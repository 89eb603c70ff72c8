//! Why a load is what it is, in a few words.

use std::fmt;

pub const STALLED: &str = "It had stalled, so a step back to build up past it.";
pub const SHORT_BREAK: &str = "No increase, after ten days or more without it.";
pub const LONG_BREAK: &str = "Lighter, after more than two weeks without it.";
pub const ONE_OFF: &str = "As asked, for this session only.";
pub const HELD_DOWN: &str = "No harder than planned, because of pain or a limit.";

const LIGHT_START: &str = "A light start.";
const OF_A_GUESS: &str = "of an estimated training max.";
const ESTIMATE: &str = "A cautious estimate from";

/// Whether a stored `reason` is that of a load which rests on no set of the exercise itself.
pub fn was_a_guess(reason: &str) -> bool {
    reason.starts_with(LIGHT_START) || reason.starts_with(ESTIMATE) || reason.ends_with(OF_A_GUESS)
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    Stated,
    Chosen,
    LightStart,
    LightStartToAnRpe,
    LightStartOnASoreJoint,
    /// From the lift of this name.
    Estimate(String),
    FromMax,
    Percent(f64),
    PercentOfTrainingMax(f64),
    PercentOfAGuess(f64),
    Up,
    More,
    Again,
    Longer,
    Converted,
    EarningAStep,
    ShortOfTheRise(u32),
    NothingHeavier,
    /// With no load to add, this many sessions in a row have reached the top of the range.
    Mastered(usize),
    /// The same, where the exercise itself can be made harder.
    Notch,
    ByRpe,
    AllOut,
    Missed,
    CutShort,
    LightDay,
    Leap,
    Reset,
    Stalled,
    NextStage,
    Restart,
    ShortBreak,
    LongBreak,
    Comeback,
    CatchingUp,
    Twinge,
    Pain,
    EffortCapped,
    Deload,
    Warmup,
}

impl Reason {
    /// Whether there was nothing of the person's to go by.
    pub fn is_guess(&self) -> bool {
        matches!(self, Self::LightStart | Self::LightStartToAnRpe | Self::LightStartOnASoreJoint)
    }

    /// Whether it is worth saying where there is no load.
    pub fn is_notable(&self) -> bool {
        use Reason::*;
        matches!(
            self,
            Mastered(_)
                | Longer
                | Notch
                | Missed
                | CutShort
                | Reset
                | Stalled
                | LongBreak
                | Twinge
                | Pain
                | NextStage
                | Restart
        )
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Estimate(lift) => return write!(f, "{ESTIMATE} {lift}."),
            Self::Percent(percent) => return write!(f, "{percent:.0}% of the max."),
            Self::PercentOfTrainingMax(it) => return write!(f, "{it:.0}% of the training max."),
            Self::PercentOfAGuess(it) => {
                return write!(f, "{it:.0}% {OF_A_GUESS}");
            }
            Self::ShortOfTheRise(reps) => return write!(f, "It goes up at {reps} reps."),
            Self::Stated => "The starting load.",
            Self::Chosen => "The load that was asked for.",
            Self::LightStart => {
                "A light start. Go up until 3 more reps would be possible, and log that load."
            }
            Self::LightStartToAnRpe => "A light start. Find a load that suits the RPE, and log it.",
            Self::LightStartOnASoreJoint => {
                "A light start. Find a pain-free load that suits the RPE, log it, and stay at it."
            }
            Self::FromMax => "A start from the max.",
            Self::Up => "Met last time, so a step up.",
            Self::More => "The same load, for more.",
            Self::Longer => "Met last week, so a little longer.",
            Self::Again => "As last time.",
            Self::Converted => "Last time's effort, at these reps.",
            Self::EarningAStep => "A little more, before a big step.",
            Self::NothingHeavier => "No heavier weight is within reach.",
            Self::Mastered(_) => "The top of the range is met, and there is no load to add.",
            Self::Notch => "The top of the range is met, so harder, for fewer reps.",
            Self::ByRpe => "From last time's RPE.",
            Self::AllOut => "Last time took everything, so no increase.",
            Self::Missed => "Reps were missed last time, so no increase.",
            Self::CutShort => "Sets were left out last time, so no increase.",
            Self::LightDay => "Last time was a light day, so as planned then.",
            Self::Leap => "Last time's weight was far over the plan. Correct it, or confirm it.",
            Self::Reset => "Stepped back after missed reps, to build up again.",
            Self::Stalled => STALLED,
            Self::NextStage => "Reps were missed, so the next stage at the same load.",
            Self::Restart => "The last stage failed, so the first again, lighter.",
            Self::ShortBreak => SHORT_BREAK,
            Self::LongBreak => LONG_BREAK,
            Self::Comeback => "Back from lighter work, so part of the way to the old load.",
            Self::CatchingUp => "Building back up to the planned percent, a step at a time.",
            Self::Twinge => "No increase, after some pain last time.",
            Self::Pain => "Lighter, after pain last time. Stop if it hurts again.",
            Self::EffortCapped => "Lighter, to keep the effort down.",
            Self::Deload => "Deload.",
            Self::Warmup => "Light, to warm up.",
        })
    }
}
