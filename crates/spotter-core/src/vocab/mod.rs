//! Closed vocabularies: enums that read as people type them and refuse anything else.

mod set;

pub use set::Set;

use crate::code::Code;
use crate::fault::Fault;
use crate::text;

/// An enum whose members are words. Define one with [`vocabulary!`](crate::vocabulary).
pub trait Vocabulary: Copy + Eq + 'static {
    /// What a member is called in an error: `joint`, `level`.
    const WHAT: &'static str;
    /// The code of the fault for any other word.
    const UNKNOWN: Code;
    const ALL: &'static [Self];
    /// Other words that people use. One that has several members is a group, valid in lists.
    const SYNONYMS: &'static [(&'static str, &'static [Self])];

    fn as_str(self) -> &'static str;
    fn index(self) -> usize;
    fn from_canonical(word: &str) -> Option<Self>;

    /// The word as it stands in a sentence: `lower back`.
    fn label(self) -> String {
        self.as_str().replace('_', " ")
    }

    /// The members that `word` stands for, in any case, spacing or number.
    fn meanings(word: &str) -> Result<&'static [Self], Fault> {
        let only = |member: Self| std::slice::from_ref(&Self::ALL[member.index()]);
        if let Some(member) = Self::from_canonical(word) {
            return Ok(only(member));
        }
        crate::caps::NAME_LENGTH.check(word.chars().count())?;
        let stem = text::stem(&text::narrowed(word));
        let names = Self::ALL.iter().map(|&member| (member.as_str(), only(member)));
        let mut words = names.chain(Self::SYNONYMS.iter().copied());
        if let Some((_, members)) = words.find(|(known, _)| text::stem(known) == stem) {
            return Ok(members);
        }
        let known = Self::ALL.iter().map(|each| each.as_str());
        let fault = Fault::unknown_word(Self::UNKNOWN, Self::WHAT, word, known);
        let synonym = text::nearest(word, Self::SYNONYMS.iter().map(|each| each.0));
        let slips = |known: &str| strsim::osa_distance(&text::stem(known), &stem);
        let is_nearer = |synonym: &&str| {
            let than = |own: &String| slips(synonym) <= 2 && slips(synonym) < slips(own);
            fault.suggestions.first().is_none_or(than)
        };
        Err(match synonym.filter(is_nearer) {
            Some(synonym) => Fault { suggestions: vec![synonym.to_owned()], ..fault },
            None => fault,
        })
    }

    /// The one member that `word` stands for.
    fn parse(word: &str) -> Result<Self, Fault> {
        match Self::meanings(word)? {
            [member] => Ok(*member),
            group => {
                let message = format!("{} is more than one {}", text::quoted(word), Self::WHAT);
                let members = group.iter().map(|member| member.as_str());
                Err(Fault::new(Code::InvalidValue, message).suggesting(members))
            }
        }
    }
}

/// Reads a string with `parse`, without copying it.
#[doc(hidden)]
pub fn read_word<'de, D: serde::Deserializer<'de>, T>(
    input: D,
    what: &'static str,
    parse: fn(&str) -> Result<T, Fault>,
) -> Result<T, D::Error> {
    struct Word<T>(&'static str, fn(&str) -> Result<T, Fault>);

    impl<T> serde::de::Visitor<'_> for Word<T> {
        type Value = T;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "a word for the {}", self.0)
        }

        fn visit_str<E: serde::de::Error>(self, word: &str) -> Result<T, E> {
            self.1(word).map_err(E::custom)
        }
    }

    input.deserialize_str(Word(what, parse))
}

/// Defines a [`Vocabulary`] with its serde, schema, `FromStr` and `Display` implementations.
/// [`Code`] must have a code for its unknown words, here `unknown_side`.
///
/// ```
/// use spotter_core::vocab::Vocabulary;
///
/// spotter_core::vocabulary! {
///     /// Which knee.
///     Side as "side" { Left = "left", Right = "right" }
///     synonyms { "l" => [Left], "r" => [Right] }
/// }
/// assert_eq!(Side::parse("LEFT"), Ok(Side::Left));
/// ```
#[macro_export]
macro_rules! vocabulary {
    (
        $(#[$doc:meta])*
        $name:ident as $what:literal { $($(#[$member_doc:meta])* $member:ident = $word:literal),+ $(,)? }
        $(synonyms { $($synonym:literal => [$($meaning:ident),+]),+ $(,)? })?
    ) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name { $($(#[$member_doc])* $member),+ }

        impl $crate::vocab::Vocabulary for $name {
            const WHAT: &'static str = $what;
            const UNKNOWN: $crate::code::Code = {
                // A free constant is worked out even by `cargo check`.
                const CODE: $crate::code::Code = $crate::code::Code::for_unknown($what);
                CODE
            };
            const ALL: &'static [Self] = &[$(Self::$member),+];
            const SYNONYMS: &'static [(&'static str, &'static [Self])] =
                &[$($(($synonym, &[$(Self::$meaning),+])),+)?];

            fn as_str(self) -> &'static str {
                match self { $(Self::$member => $word),+ }
            }

            fn index(self) -> usize {
                self as usize
            }

            fn from_canonical(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$member),)+ _ => None }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::fault::Fault;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                <Self as $crate::vocab::Vocabulary>::parse(word)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::vocab::Vocabulary::as_str(*self))
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str($crate::vocab::Vocabulary::as_str(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                $crate::vocab::read_word(input, $what, <Self as $crate::vocab::Vocabulary>::parse)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn schema_id() -> std::borrow::Cow<'static, str> {
                concat!(module_path!(), "::", stringify!($name)).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({"type": "string", "enum": [$($word),+]})
            }
        }
    };
}
