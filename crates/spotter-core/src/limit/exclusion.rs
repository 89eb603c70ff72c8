//! Why an exercise is not for a person.

use std::fmt;

use crate::catalog::{Demand, Joint, Level};
use crate::code::Code;
use crate::vocab::{Set, Vocabulary};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exclusion {
    OnHold,
    Avoided,
    /// They asked for it at a check-in, and the coach said no.
    Declined,
    /// A condition leaves out its kind.
    Precaution,
    Joint(Set<Joint>),
    HeavyJoint(Set<Joint>),
    Demand(Set<Demand>),
    UnknownJoints,
    UnknownDemands,
    DoubtfulJoint(Set<Joint>),
    DoubtfulDemand(Set<Demand>),
    Hidden,
    Unlabelled,
    Strength(Level),
    Skill(Level),
}

impl Exclusion {
    /// The rule's name in JSON output.
    pub fn rule(self) -> Code {
        match self {
            Self::OnHold => Code::RedFlagHold,
            Self::Avoided | Self::Declined => Code::Avoid,
            Self::Precaution => Code::Precaution,
            Self::Joint(_) | Self::HeavyJoint(_) => Code::Joint,
            Self::Demand(_) => Code::Demand,
            Self::UnknownJoints | Self::UnknownDemands => Code::UnknownLabel,
            Self::DoubtfulJoint(_) | Self::DoubtfulDemand(_) => Code::DoubtfulLabel,
            Self::Hidden => Code::Hidden,
            Self::Unlabelled => Code::Unlabelled,
            Self::Strength(_) => Code::Strength,
            Self::Skill(_) => Code::Skill,
        }
    }

    /// The joints, demands, level or field that the rule turned on.
    pub fn detail(self) -> String {
        match self {
            Self::Joint(joints) | Self::HeavyJoint(joints) | Self::DoubtfulJoint(joints) => {
                joints.to_string()
            }
            Self::Demand(demands) | Self::DoubtfulDemand(demands) => demands.to_string(),
            Self::Strength(level) | Self::Skill(level) => level.to_string(),
            Self::UnknownJoints => "loaded_joints".into(),
            Self::UnknownDemands => "demands".into(),
            Self::Unlabelled => "primary_muscle, movement_pattern".into(),
            Self::OnHold => "hold".into(),
            Self::Precaution => "limits".into(),
            Self::Avoided => "exercise_requests.avoid".into(),
            Self::Declined => "declined by the coach".into(),
            Self::Hidden => "hidden by the business".into(),
        }
    }
}

/// Completes a sentence that starts with the exercise's name.
impl fmt::Display for Exclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OnHold => write!(f, "is not for somebody on hold"),
            Self::Avoided => write!(f, "is on their avoid list"),
            Self::Declined => write!(f, "was declined by the coach"),
            Self::Joint(joints) => write!(f, "loads the {}", joints.label()),
            Self::Precaution => write!(f, "is ruled out by a precaution of theirs"),
            Self::HeavyJoint(joints) => write!(f, "loads the {} heavily", joints.label()),
            Self::Demand(demands) => write!(f, "involves {}", in_words(demands)),
            Self::UnknownJoints => write!(f, "doesn't say which joints it loads"),
            Self::UnknownDemands => write!(f, "doesn't say what it demands"),
            Self::DoubtfulJoint(joints) => write!(f, "probably loads the {}", joints.label()),
            Self::DoubtfulDemand(demands) => write!(f, "probably involves {}", in_words(demands)),
            Self::Hidden => write!(f, "is hidden at this business"),
            Self::Unlabelled => write!(f, "has no muscle or movement pattern yet"),
            Self::Strength(level) => write!(f, "needs {} strength", level.label()),
            Self::Skill(level) => write!(f, "needs {} skill", level.label()),
        }
    }
}

fn in_words(demands: Set<Demand>) -> String {
    crate::text::list(demands.iter().map(Demand::in_words), "and")
}
