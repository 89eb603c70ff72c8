//! How much a model may think and write.

use spotter_core::vocabulary;

use crate::Prompt;

/// Tokens beyond the answer's for a model that thinks first. OpenAI advises this many.
const ROOM_TO_THINK: usize = 25_000;
/// The same for any other model, whose context may be too short for more.
const ROOM_TO_SPARE: usize = 4096;

vocabulary! {
    /// How long a model thinks before it answers.
    Thinking as "level" { Off = "off", Low = "low", Medium = "medium", High = "high" }
}

/// What the operator chose. Where they chose nothing, the protocol does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Effort {
    /// For one reply, its thinking included.
    pub most_tokens: Option<u32>,
    pub thinking: Option<Thinking>,
}

impl Effort {
    /// The limit on a reply to `prompt`.
    pub(crate) fn tokens(self, prompt: &Prompt, thinks_unasked: bool) -> usize {
        let thinks = self.thinking.map_or(thinks_unasked, |level| level != Thinking::Off);
        let room = if thinks { ROOM_TO_THINK } else { ROOM_TO_SPARE };
        self.most_tokens.map_or(prompt.most_answer_tokens() + room, |most| most as usize)
    }
}
