//! A set of vocabulary members, held in one machine word.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Vocabulary, read_word};
use crate::fault::Fault;
use crate::text;

/// Reads and writes as a list of words. A group word such as `legs` adds all its members.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u32, PhantomData<T>);

impl<T: Vocabulary> Set<T> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn of(members: &[T]) -> Self {
        members.iter().copied().collect()
    }

    /// The members that all of `words` stand for.
    pub fn parse(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Fault> {
        words
            .into_iter()
            .try_fold(Self::EMPTY, |set, word| Ok(set | Self::of(T::meanings(word.as_ref())?)))
    }

    pub fn insert(&mut self, member: T) {
        const { assert!(T::ALL.len() <= 32) };
        self.0 |= 1 << member.index();
    }

    pub fn contains(self, member: T) -> bool {
        self.0 >> member.index() & 1 == 1
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn len(&self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        T::ALL.iter().copied().filter(move |&member| self.contains(member))
    }

    /// The members as they stand in a sentence: `knees and lower back`.
    pub fn label(self) -> String {
        text::list(self.iter().map(T::label), "and")
    }
}

impl<T: Vocabulary> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Vocabulary> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T> BitOr for Set<T> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<T> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<T> BitAnd for Set<T> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<T> Sub for Set<T> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}

impl<T: Vocabulary> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(T::as_str)).finish()
    }
}

/// The canonical words, separated by commas.
impl<T: Vocabulary> fmt::Display for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(T::as_str).collect::<Vec<_>>().join(", "))
    }
}

impl<T: Vocabulary> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter().map(T::as_str))
    }
}

impl<'de, T: Vocabulary> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Word<T: 'static>(&'static [T]);

        impl<'de, T: Vocabulary> Deserialize<'de> for Word<T> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                read_word(input, T::WHAT, T::meanings).map(Word)
            }
        }

        let words = Vec::<Word<T>>::deserialize(input)?;
        Ok(words.iter().flat_map(|word| word.0).copied().collect())
    }
}

impl<T: JsonSchema> JsonSchema for Set<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}Set", T::schema_name()).into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "array", "items": generator.subschema_for::<T>()})
    }
}
