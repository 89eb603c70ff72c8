//! A page's form, filled in and sent as a browser would.

use super::site::{Answer, Visitor};

#[derive(Clone)]
pub struct BrowserForm {
    action: String,
    fields: Vec<(String, String)>,
    typed: Vec<String>,
}

pub fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    Some(unescaped(tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?))
}

fn has_flag(tag: &str, flag: &str) -> bool {
    tag.split(' ').any(|word| word == flag)
}

impl BrowserForm {
    /// The first form in the page's content that has a field called `name`.
    #[track_caller]
    pub fn with_field(page: &Answer, name: &str) -> Self {
        let mut forms = page.text.split("<form").filter_map(|it| it.split("</form>").next());
        Self::read(forms.find(|it| it.contains(&format!(r#"name="{name}""#))).expect(&page.text))
    }

    /// Every form in `html` that posts to an address that it names.
    pub fn all(html: &str) -> Vec<Self> {
        let forms = html.split("<form").skip(1).filter_map(|it| it.split("</form>").next());
        let posts = |form: &&str| {
            let tag = form.split('>').next().unwrap_or_default();
            tag.contains(r#"method="post""#) && tag.contains(r#" action="/"#)
        };
        forms.filter(posts).map(Self::read).collect()
    }

    /// The names of the fields that take free text or a number.
    pub fn typed_fields(&self) -> Vec<String> {
        self.typed.clone()
    }

    fn read(form: &str) -> Self {
        let mut typed = Vec::new();
        let (mut fields, mut is_in_select) = (Vec::<(String, String)>::new(), false);
        for (tag, text) in form.split('<').filter_map(|it| it.split_once('>')) {
            let (name, value) =
                (attribute(tag, "name"), attribute(tag, "value").unwrap_or_default());
            let kind = attribute(tag, "type").unwrap_or("text".to_owned());
            let is_box = tag.starts_with("input ") || tag.starts_with("textarea ");
            typed.extend(name.clone().filter(|_| is_box && ["text", "number"].contains(&&*kind)));
            match (tag.split(' ').next().unwrap(), name) {
                ("input", _) if kind == "radio" && !has_flag(tag, "checked") => {}
                ("input", _) if tag.contains(r#"type="checkbox""#) && !has_flag(tag, "checked") => {
                }
                ("input", Some(name)) => fields.push((name, value)),
                ("textarea", Some(name)) => {
                    fields.push((name, unescaped(text).replace('\n', "\r\n")))
                }
                ("select", Some(name)) => fields.push((name, String::new())),
                ("option", _) if is_in_select || has_flag(tag, "selected") => {
                    fields.last_mut().unwrap().1 = value
                }
                _ => {}
            }
            is_in_select = tag.starts_with("select ");
        }
        Self { action: attribute(form, "action").unwrap(), fields, typed }
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> &str {
        &self.fields.iter().find(|(known, _)| known == name).expect(name).1
    }

    /// Types in a field that the page has.
    #[track_caller]
    #[must_use]
    pub fn fill(mut self, name: &str, text: &str) -> Self {
        text.clone_into(
            &mut self.fields.iter_mut().find(|(known, _)| known == name).expect(name).1,
        );
        self
    }

    /// Ticks a box, or presses a button that has a name.
    #[must_use]
    pub fn and(mut self, name: &str, value: &str) -> Self {
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    pub async fn send(&self, visitor: &Visitor) -> Answer {
        let escaped =
            |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
        let fields = self.fields.iter().map(|(name, value)| escaped(name) + "=" + &escaped(value));
        visitor.submit(&self.action, &fields.collect::<Vec<_>>().join("&")).await
    }
}
