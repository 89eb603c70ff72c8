//! The vocabulary of the gym, read from `data/names`. Each file there explains its own format.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::rules::Rule;
use super::terms::{Term, Terms};
use crate::spelling::{self, Dictionary, entries};

const TERMS: &str = include_str!("../../../data/names/terms.txt");
const PHRASES: &str = include_str!("../../../data/names/phrases.txt");
const REWRITES: &str = include_str!("../../../data/names/rewrites.txt");
const USUAL: &str = include_str!("../../../data/names/usual.txt");
const KIN: &str = include_str!("../../../data/names/kin.txt");

pub static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::read().expect("the built-in vocabulary parses"));

/// What it costs when two names disagree about one term.
#[derive(Debug, Clone, Default)]
pub struct Weights {
    /// The query says it, and the exercise doesn't.
    pub missing: f32,
    /// The exercise says it, and the query doesn't.
    pub extra: f32,
    /// The query says it, and the exercise says one of its `rivals`.
    pub clash: f32,
    /// The terms that can't hold together with it: `incline` has `flat` and `decline`.
    pub rivals: Terms,
    /// Terms that may stand in for it, and at what cost.
    pub kin: Vec<(Term, f32)>,
}

#[derive(Debug, Default)]
pub struct Lexicon {
    terms: FxHashMap<&'static str, Term>,
    facets: FxHashMap<&'static str, Terms>,
    weights: Vec<Weights>,
    /// By their words run together, so that `pull down` and `pulldown` are one phrase.
    phrases: FxHashMap<String, Terms>,
    pub dictionary: Dictionary,
    pub rewrites: Vec<Rule>,
    pub usual: Vec<Rule>,
}

type Parsed<T = ()> = Result<T, String>;

impl Lexicon {
    /// Those of `names` that are terms.
    pub fn terms_of<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Terms {
        names.into_iter().filter_map(|name| self.terms.get(name).copied()).collect()
    }

    pub fn facet(&self, name: &str) -> Terms {
        self.facets.get(name).copied().unwrap_or_default()
    }

    pub fn weights(&self, term: Term) -> &Weights {
        &self.weights[term.index()]
    }

    pub fn phrase(&self, joined_words: &str) -> Option<Terms> {
        self.phrases.get(joined_words).copied()
    }

    /// The terms of `a|b|@facet`.
    pub fn choice(&self, names: &str) -> Parsed<Terms> {
        names.split('|').try_fold(Terms::default(), |all, name| {
            let terms = match name.strip_prefix('@') {
                Some(facet) => self.facets.get(facet).copied(),
                None => self.terms.get(name).map(|&term| Terms::from_iter([term])),
            };
            Ok(all | terms.ok_or_else(|| format!("unknown term {name}"))?)
        })
    }

    fn read() -> Parsed<Self> {
        let mut lexicon = Self::default();
        lexicon.read_terms()?;
        for (meaning, phrases) in entries(PHRASES) {
            lexicon.add_phrases(lexicon.meaning(meaning)?, phrases)?;
        }
        entries(KIN).try_for_each(|(terms, cost)| lexicon.read_kin(terms, cost))?;
        let rules = |text| {
            entries(text)
                .map(|(when, then)| Rule::parse(when, then, &lexicon))
                .collect::<Parsed<_>>()
        };
        (lexicon.rewrites, lexicon.usual) = (rules(REWRITES)?, rules(USUAL)?);
        Ok(lexicon)
    }

    fn read_terms(&mut self) -> Parsed {
        let (mut facet, mut weights) = ("", Weights::default());
        for (name, phrases) in entries(TERMS) {
            if let Some(heading) = name.strip_prefix('[') {
                (facet, weights) = read_heading(heading.trim_end_matches(']'))?;
                continue;
            }
            let term = Term::new(self.weights.len()).ok_or("too many terms")?;
            if self.terms.insert(name, term).is_some() {
                return Err(format!("{name} is declared twice"));
            }
            self.weights.push(weights.clone());
            self.facets.entry(facet).or_default().insert(term);
            self.add_phrases(Terms::from_iter([term]), &format!("{name}, {phrases}"))?;
        }
        for &members in self.facets.values() {
            for term in members.iter() {
                let weights = &mut self.weights[term.index()];
                if weights.clash > 0.0 {
                    weights.rivals = members;
                }
            }
        }
        Ok(())
    }

    fn meaning(&self, names: &str) -> Parsed<Terms> {
        let mut names = names.split_whitespace();
        names.try_fold(Terms::default(), |all, name| Ok(all | self.choice(name)?))
    }

    fn add_phrases(&mut self, meaning: Terms, phrases: &str) -> Parsed {
        for phrase in phrases.split(',') {
            let words = spelling::words(phrase);
            let joined = words.concat();
            words.iter().for_each(|word| self.dictionary.add(word));
            if joined.is_empty() {
                continue;
            }
            self.dictionary.add(&joined);
            if self.phrases.insert(joined, meaning).is_some_and(|earlier| earlier != meaning) {
                return Err(format!("{phrase} has two meanings"));
            }
        }
        Ok(())
    }

    fn read_kin(&mut self, pair: &str, cost: &str) -> Parsed {
        let (pair, cost) = (self.meaning(pair)?, number(cost)?);
        for term in pair.iter() {
            let others = pair.iter().filter(|&other| other != term);
            self.weights[term.index()].kin.extend(others.map(|other| (other, cost)));
        }
        Ok(())
    }
}

fn number(text: &str) -> Parsed<f32> {
    text.trim().parse().map_err(|_| format!("{text} is not a number"))
}

/// `implement missing=3.5 extra=1 clash=4.5`
fn read_heading(heading: &str) -> Parsed<(&str, Weights)> {
    let mut parts = heading.split_whitespace();
    let facet = parts.next().unwrap_or_default();
    let mut weights = Weights::default();
    for part in parts {
        match part.split_once('=') {
            Some(("missing", cost)) => weights.missing = number(cost)?,
            Some(("extra", cost)) => weights.extra = number(cost)?,
            Some(("clash", cost)) => weights.clash = number(cost)?,
            _ => return Err(format!("unknown weight {part}")),
        }
    }
    Ok((facet, weights))
}
