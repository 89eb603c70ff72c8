//! The controls that every set shares: its editor, and the rest timer.

use maud::{Markup, html};

use spotter_core::rehab::Language;
use spotter_formats::words::Say;

use crate::web::Form;
use crate::web::icons::Icon;

const WORST_PAIN: u8 = 10;

/// A care plan has the words of its handout.
pub fn controls(language: Language, is_care: bool) -> Markup {
    let levels = (0..=WORST_PAIN).map(|pain| (pain.to_string(), pain.to_string()));
    let pains = std::iter::once((String::new(), language.say("set-skip").to_owned())).chain(levels);
    html! {
        dialog #editor aria-labelledby="editor-title" {
            form.stack {
                div.sheet-top {
                    h2 #editor-title .grow tabindex="-1" autofocus { "Set" }
                    button.quiet type="button" data-close aria-label="Close" { (Icon::CLOSE) }
                }
                div.stack.tight {
                    (stepper("weight", "Weight", "-1000", "100000", "any"))
                    (stepper("reps", if is_care { language.say("times") } else { language.say("reps") }, "0", "1000000", "1"))
                    (stepper("seconds", language.say("set-seconds"), "0", "1000000000", "any"))
                    (stepper("distance_m", "Metres", "0", "1000000000", "any"))
                    (stepper("rpe", language.say("set-effort-rpe"), "0", "10", "any"))
                    (stepper("heart_rate", language.say("set-heart-rate"), "25", "250", "1"))
                }
                div.pain { (Form::default().chips("radio", "pain", language.say("set-pain"), pains)) }
                label.field { span { (language.say("set-note")) } textarea name="notes" rows="1" maxlength="10000" {} }
                div.row.editor-foot {
                    button.danger.large type="button" data-delete { (language.say("set-delete")) }
                    button.primary.large.grow { @if is_care { (language.say("save")) } @else { (language.say("set-save-set")) } }
                }
            }
        }
        div #rest .row role="timer" aria-label=(language.say("set-rest")) hidden {
            span.grow { small { (language.say("set-rest")) } b {} }
            button type="button" data-longer { "+30" (language.say("set-unit-seconds")) }
            button.volt type="button" data-skip { (language.say("set-skip")) }
        }
    }
}

fn stepper(name: &str, label: &str, least: &str, most: &str, step: &str) -> Markup {
    let id = format!("editor-{name}");
    html! {
        div.stepper data-field=(name) {
            label for=(id) { (label) }
            button type="button" data-step="-1" aria-label="Less" aria-describedby=(id) { "−" }
            input id=(id) name=(name) type="number" inputmode="decimal" min=(least) max=(most) step=(step);
            button type="button" data-step="1" aria-label="More" aria-describedby=(id) { "+" }
        }
    }
}
