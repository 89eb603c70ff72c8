//! The named terms of a plan's value, and their weights.

use std::ops::Add;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::points::Points;

/// The terms under `coached` weigh nothing when labels are trusted.
macro_rules! terms {
    (
        always { $($(#[$doc:meta])* $always:ident = $weight:literal,)+ }
        coached { $($(#[$more:meta])* $coached:ident = $other:literal,)+ }
    ) => {
        /// Points for each step of a term. The manual says what a step is.
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Weights {
            $($(#[$doc])* pub $always: Points,)+
            $($(#[$more])* pub $coached: Points,)+
        }

        /// Each term's share of the `value`.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        pub struct Terms {
            pub scores: Points,
            $(pub $always: Points,)+
            $(pub $coached: Points,)+
        }

        impl Default for Weights {
            fn default() -> Self {
                Self { $($always: Points::of($weight),)+ $($coached: Points::of($other),)+ }
            }
        }

        impl Weights {
            pub(super) fn named(self) -> impl Iterator<Item = (&'static str, Points)> {
                [$((stringify!($always), self.$always),)+ $((stringify!($coached), self.$coached),)+]
                    .into_iter()
            }

            #[must_use]
            pub(super) fn uncoached(self) -> Self {
                Self { $($coached: Points::ZERO,)+ ..self }
            }
        }

        impl Terms {
            pub fn named(self) -> impl Iterator<Item = (&'static str, Points)> {
                [
                    ("scores", self.scores),
                    $((stringify!($always), self.$always),)+
                    $((stringify!($coached), self.$coached),)+
                ]
                .into_iter()
            }

            pub fn from_names(share: impl Fn(&str) -> Points) -> Self {
                Self {
                    scores: share("scores"),
                    $($always: share(stringify!($always)),)+
                    $($coached: share(stringify!($coached)),)+
                }
            }

            pub(super) fn total(self) -> Points {
                self.scores $(+ self.$always)+ $(+ self.$coached)+
            }
        }

        impl Add for Terms {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self {
                    scores: self.scores + other.scores,
                    $($always: self.$always + other.$always,)+
                    $($coached: self.$coached + other.$coached,)+
                }
            }
        }
    };
}

terms! {
    always {
        staple = 0.25,
        recent = -1.0,
        too_easy = -1.5,
        off_block = -4.0,
        shared = 1.0,
        target = 3.0,
        balance = 2.0,
        /// The coach's own exercise, or a near version of it.
        written = 2.0,
    }
    coached {
        /// The catalogue's `worth`.
        worth = 1.0,
        /// Work with no load to add that is under the client's level.
        under_level = -1.5,
        /// Work that takes a load.
        loaded = 1.5,
        /// A pull, since most people push more.
        pull = 0.75,
        /// It suits the client's goal, or works a muscle that they target.
        goal = 0.5,
        /// It needs high skill, is a jump, or is a weighted lunge for a beginner.
        technical = -2.0,
        /// Each kind of equipment after the first, and a set-up that holds others up.
        kit = -0.5,
        /// Work that reaches a sore joint.
        sore_joint = -1.5,
        /// Work that is awkward or of little use for somebody very weak or with a condition.
        frail = -4.0,
        /// A big lift in an opening block.
        main_lift = 1.0,
        /// A bar for a strong client's main lift.
        barbell = 1.5,
        /// Barbell work after the opening blocks, or another hinge after the main one.
        late_lift = -2.5,
        /// Work that is not to be done against the clock.
        hurried = -6.0,
        /// The client's main lift for its pattern.
        held = 3.0,
        /// Other work that they did lately.
        familiar = 1.5,
        /// Their programme has it that day.
        due = 16.0,
        /// A pattern that they lift on a day near this one.
        rotation = -1.0,
        /// Heavy work on muscles that lift heavy the day before or after.
        back_to_back = -3.0,
        /// Each different pattern in a client's workout.
        variety = 2.0,
        /// A squat or lunge, a hinge, a push, a pull, core work and work for the breath, each once.
        whole_body = 3.0,
        /// Legs, a hinge, a push or a pull, for a client who has had none this week.
        week = 3.0,
        /// Each movement that there is to teach in a block.
        movements = -4.0,
    }
}

impl Terms {
    /// What the term of this name stands for, as the end of `+2 for ...`.
    pub(super) fn words(name: &str) -> &'static str {
        match name {
            "scores" => "how well it matches them",
            "staple" => "being a staple",
            "recent" => "being done recently",
            "too_easy" | "under_level" => "being under their level",
            "off_block" => "not fitting the block",
            "shared" => "sharing",
            "target" => "target muscles",
            "balance" => "balance",
            "written" => "what the coach wrote",
            "worth" => "how much it trains",
            "loaded" => "taking a load",
            "goal" => "their goal",
            "technical" => "being technical",
            "kit" => "the equipment to fetch",
            "sore_joint" => "loading a sore joint",
            "frail" => "not suiting somebody frail",
            "main_lift" => "opening with a big lift",
            "barbell" => "using a bar",
            "late_lift" => "heavy work late in the class",
            "hurried" => "being unfit to race the clock",
            "held" => "their main lift",
            "familiar" => "being familiar",
            "due" => "their programme",
            "rotation" => "repeating a pattern this week",
            "back_to_back" => "heavy work two days running",
            "variety" => "variety",
            "whole_body" => "working the whole body",
            "pull" => "being a pull",
            "week" => "what their week lacks",
            _ => "the movements to teach",
        }
    }

    /// The terms that are not zero: `+2 for their goal, -0.5 for the equipment to fetch`.
    pub(super) fn in_words(self) -> String {
        let mut parts: Vec<(&str, Points)> = Vec::new();
        for (name, points) in self.named() {
            match parts.iter_mut().find(|(words, _)| *words == Self::words(name)) {
                Some((_, sum)) => *sum += points,
                None => parts.push((Self::words(name), points)),
            }
        }
        parts.retain(|&(_, points)| points != Points::ZERO);
        let part = |(words, points): &(&str, Points)| format!("{:+} for {words}", points.as_f64());
        parts.iter().map(part).collect::<Vec<_>>().join(", ")
    }

    /// What each term gains from `other` to this.
    pub(super) fn less(self, other: Self) -> Self {
        let of = |terms: Self, name: &str| terms.named().find(|it| it.0 == name).map(|it| it.1);
        Self::from_names(|name| {
            of(self, name).unwrap_or_default() - of(other, name).unwrap_or_default()
        })
    }
}
