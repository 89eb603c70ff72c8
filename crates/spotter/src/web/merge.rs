//! Two devices on one form: each saves only what was changed on it.

use std::collections::BTreeSet;

use maud::Markup;

use super::{Form, once, ui};

/// Holds the form's other fields as they were when it was drawn, or last saved.
const BEFORE: &str = "_before";

impl Form {
    /// Notes that nothing has been changed yet.
    #[must_use]
    pub fn marked_saved(self) -> Self {
        let fields = self.without(BEFORE).without(once::KEY);
        let before = fields.encoded();
        fields.with(BEFORE, before)
    }

    /// The hidden field that carries that note.
    pub fn before_field(&self) -> Markup {
        ui::hidden(BEFORE, self.get(BEFORE))
    }

    /// This form without its changes to the fields called `names`.
    #[must_use]
    pub fn undoing(&self, names: &[&str]) -> Self {
        let before = self.before();
        names.iter().fold(self.clone(), |form, name| form.with_all(name, before.all(name)))
    }

    /// `stored`, with what has been changed on this form. In a list, each tick is its own change.
    ///
    /// A change to any of the fields `together` is a change to them all.
    #[must_use]
    pub fn changes_over(&self, mut stored: Self, together: &[String]) -> Self {
        let before = self.before();
        let is_changed = |name: &str| name != BEFORE && before.values(name) != self.values(name);
        let names = self.pairs().chain(before.pairs()).map(|(name, _)| name);
        let mut changed: BTreeSet<&str> = names.filter(|name| is_changed(name)).collect();
        if together.iter().any(|name| is_changed(name)) {
            changed.extend(together.iter().map(String::as_str));
        }
        for name in changed {
            let (old, new) = (before.values(name), self.values(name));
            let merged = match name.ends_with("[]") {
                true => &(&stored.values(name) - &(&old - &new)) | &(&new - &old),
                false => new,
            };
            stored = stored.with_all(name, merged);
        }
        stored
    }

    fn before(&self) -> Self {
        Self::parse(self.get(BEFORE).as_bytes())
    }

    /// A browser sends a line break one way from a script, and another from a form.
    fn values(&self, name: &str) -> BTreeSet<String> {
        self.all(name).map(|value| value.replace("\r\n", "\n")).collect()
    }
}
