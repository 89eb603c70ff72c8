//! The questionnaire as a person sees it: our short labels, or a clinic's licensed text.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Item, Language, Section, Worded, Wording};
use crate::caps::Cap;
use crate::code::Code;
use crate::fault::{Fault, Faults};
use crate::text;
use crate::vocab::Vocabulary;

const TEXT: Cap = Cap::new(1_000, "characters in one text");

const OWN_NOTICE: Wording = Wording::new(
    "Rate each knee problem over the last week. These short labels follow KOOS, but they are \
     not the validated instrument.",
    "請按過去一星期的情況，為每項膝部問題評分。這些簡短題目參照 KOOS，但並非經驗證的正式問卷。",
);
const OWN_CHOICES: Wording<[&str; 5]> = Wording::new(
    ["None", "Mild", "Moderate", "Severe", "Extreme"],
    ["沒有", "輕微", "中等", "嚴重", "極嚴重"],
);
/// For the one item that asks how often.
const OWN_FREQUENCIES: Wording<[&str; 5]> = Wording::new(
    ["Never", "Each month", "Each week", "Each day", "All the time"],
    ["從不", "每月", "每星期", "每天", "一直"],
);

impl Item {
    fn own_choices(self, language: Language) -> &'static [&'static str; 5] {
        if self == Self::P1 { OWN_FREQUENCIES.get(language) } else { OWN_CHOICES.get(language) }
    }

    /// The answer, from 1 (best) to 5, that `word` is on Spotter's form or on KOOS's.
    pub fn answer_in_words(self, word: &str) -> Result<u8, Fault> {
        const SIMPLIFIED: [&str; 5] = ["没有", "轻微", "中等", "严重", "极严重"];
        let particular: &[[&str; 5]] = match self {
            Self::S1 | Self::S2 | Self::S3 => {
                &[["Never", "Rarely", "Sometimes", "Often", "Always"]]
            }
            // These ask what the knee can do.
            Self::S4 | Self::S5 => &[["Always", "Often", "Sometimes", "Rarely", "Never"]],
            Self::P1 | Self::Q1 => &[
                ["Never", "Monthly", "Weekly", "Daily", "Always"],
                ["Never", "Monthly", "Weekly", "Daily", "Constantly"],
            ],
            Self::Q2 | Self::Q3 => &[
                ["Not at all", "Mildly", "Moderately", "Severely", "Totally"],
                ["Not at all", "Mildly", "Moderately", "Severely", "Extremely"],
            ],
            _ => &[],
        };
        let own = Language::ALL
            .iter()
            .flat_map(|&language| [OWN_CHOICES.get(language), self.own_choices(language)]);
        let mut lists = particular.iter().chain(own).chain([&SIMPLIFIED]);
        let (usual, given) = (lists.clone().next(), text::squashed(&text::narrowed(word)));
        let found = lists.find_map(|list| list.iter().position(|it| text::squashed(it) == given));
        found.map(|at| at as u8 + 1).ok_or_else(|| {
            let words = text::list(usual.into_iter().flatten(), "or");
            let message =
                format!("{} is no answer to {self}; give a number, or {words}", text::quoted(word));
            Fault::new(Code::InvalidValue, message)
        })
    }
}

/// The wording of all 42 items in one language, which the clinic holds a licence for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LicensedText {
    pub language: Language,
    /// The instructions and copyright line, shown above the items.
    pub notice: String,
    /// By item code.
    pub items: BTreeMap<String, ItemText>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ItemText {
    pub text: String,
    /// The five answers from best to worst, where they aren't Spotter's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub choices: Option<[String; 5]>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "KneeForm")]
pub struct Form {
    pub language: Language,
    pub is_licensed: bool,
    pub notice: String,
    pub sections: Vec<FormSection>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FormSection {
    pub section: Section,
    pub title: &'static str,
    pub items: Vec<FormItem>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FormItem {
    pub item: Item,
    pub text: String,
    /// The answers 1 to 5.
    pub choices: [String; 5],
}

impl Form {
    pub fn own(language: Language) -> Self {
        let item = |&item: &Item| FormItem {
            item,
            text: item.wording(language).to_owned(),
            choices: item.own_choices(language).map(String::from),
        };
        let sections = Section::ALL.iter().map(|&section| FormSection {
            section,
            title: section.wording(language),
            items: section.items().iter().map(item).collect(),
        });
        let notice = (*OWN_NOTICE.get(language)).to_owned();
        Self { language, is_licensed: false, notice, sections: sections.collect() }
    }

    /// A mix of our labels and licensed ones would be neither, so every item is required.
    pub fn licensed(text: &LicensedText) -> Result<Self, Faults> {
        let mut by_item = text.by_item()?;
        let mut form =
            Self { is_licensed: true, notice: text.notice.clone(), ..Self::own(text.language) };
        let mut missing = Vec::new();
        for shown in form.sections.iter_mut().flat_map(|section| &mut section.items) {
            match by_item.remove(&shown.item) {
                Some(ItemText { text, choices }) => {
                    shown.text.clone_from(text);
                    shown.choices = choices.as_ref().unwrap_or(&shown.choices).clone();
                }
                None => missing.push(shown.item),
            }
        }
        if missing.is_empty() {
            return Ok(form);
        }
        let message = format!("has no text for {}", text::list(missing, "or"));
        Err(Fault::new(Code::MissingField, message).at("items").into())
    }
}

impl LicensedText {
    fn by_item(&self) -> Result<BTreeMap<Item, &ItemText>, Faults> {
        let fits = |words: &String| TEXT.check(words.chars().count());
        let (mut faults, mut by_item) = (Faults::default(), BTreeMap::new());
        faults.keep(fits(&self.notice).map_err(|fault| fault.at("notice")));
        for (code, given) in self.items.iter().take(Faults::ENOUGH) {
            let added = Item::parse(code).and_then(|item| {
                given.choices.iter().flatten().chain([&given.text]).try_for_each(fits)?;
                let twice =
                    |_| Err(Fault::new(Code::DuplicateField, format!("{item} is given twice")));
                by_item.insert(item, given).map_or(Ok(()), twice)
            });
            faults.keep(added.map_err(|fault| fault.at(code).at("items")));
        }
        faults.or(by_item)
    }
}
