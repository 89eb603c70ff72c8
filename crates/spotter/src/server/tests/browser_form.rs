//! A page's form, filled in and sent as a browser would.

use super::site::{Answer, Visitor};

#[derive(Clone)]
pub struct BrowserForm {
    pub action: String,
    fields: Vec<(String, String)>,
    typed: Vec<String>,
    /// The names of the fields that must be filled in.
    pub required: Vec<String>,
    /// The name and value of each checkbox and radio button that isn't ticked.
    pub unticked: Vec<(String, String)>,
    /// The name of the button that is pressed, if it has one.
    pub button: String,
}

fn forms(html: &str) -> impl Iterator<Item = &str> {
    html.split("<form").skip(1).filter_map(|it| it.split("</form>").next())
}

fn tags(form: &str) -> impl Iterator<Item = (&str, &str)> {
    form.split('<').filter_map(|it| it.split_once('>'))
}

pub fn unescaped(html: &str) -> String {
    html.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

fn attribute(tag: &str, name: &str) -> Option<String> {
    Some(unescaped(tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?))
}

/// An address without the place in the page to scroll to.
fn sent_to(mut address: String) -> String {
    address.truncate(address.find('#').unwrap_or(address.len()));
    address
}

fn has_flag(tag: &str, flag: &str) -> bool {
    tag.split(' ').any(|word| word == flag)
}

impl BrowserForm {
    /// The first form in the page's content that has a field called `name`.
    #[track_caller]
    pub fn with_field(page: &Answer, name: &str) -> Self {
        let form = forms(&page.text).find(|it| it.contains(&format!(r#"name="{name}""#)));
        Self::read(form.expect(&page.text), "")
    }

    /// Every form in `html` that posts to an address that it names.
    pub fn all(html: &str) -> Vec<Self> {
        let posts = |form: &&str| {
            let tag = form.split('>').next().unwrap_or_default();
            tag.contains(r#"method="post""#) && tag.contains(r#" action="/"#)
        };
        forms(html).filter(posts).map(|form| Self::read(form, "")).collect()
    }

    /// The names of the fields that take free text or a number.
    pub fn typed_fields(&self) -> Vec<String> {
        self.typed.clone()
    }

    /// A form for each button that posts, on the page at `here`.
    pub fn each_on(page: &Answer, here: &str) -> Vec<Self> {
        let mut found = Vec::new();
        for html in forms(&page.text) {
            let (form, opening) = (Self::read(html, here), html.split('>').next().unwrap());
            for (tag, _) in tags(html).filter(|(tag, _)| tag.starts_with("button")) {
                let method = attribute(tag, "formmethod").or(attribute(opening, "method"));
                let is_idle = attribute(tag, "type").is_some() || has_flag(tag, "disabled");
                if is_idle || method.as_deref() != Some("post") {
                    continue;
                }
                let mut pressed = form.clone();
                pressed.action = attribute(tag, "formaction").map_or(pressed.action, sent_to);
                pressed.button = attribute(tag, "name").unwrap_or_default();
                pressed.fields.extend(attribute(tag, "name").zip(attribute(tag, "value")));
                found.push(pressed);
            }
        }
        found
    }

    fn read(form: &str, here: &str) -> Self {
        let (mut fields, mut is_in_select) = (Vec::<(String, String)>::new(), false);
        let (mut typed, mut required, mut unticked) = (Vec::new(), Vec::new(), Vec::new());
        for (tag, text) in tags(form) {
            let (name, value) =
                (attribute(tag, "name"), attribute(tag, "value").unwrap_or_default());
            let kind = attribute(tag, "type").unwrap_or("text".to_owned());
            let is_tick = kind == "checkbox" || kind == "radio";
            let is_box = tag.starts_with("input ") || tag.starts_with("textarea ");
            typed.extend(name.clone().filter(|_| is_box && ["text", "number"].contains(&&*kind)));
            required.extend(name.clone().filter(|_| has_flag(tag, "required")));
            match (tag.split(' ').next().unwrap(), name) {
                ("input", Some(name)) if is_tick && !has_flag(tag, "checked") => {
                    unticked.push((name, value))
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
        let action = attribute(form.split('>').next().unwrap(), "action");
        let action = action.map_or(here.to_owned(), sent_to);
        Self { action, fields, typed, required, unticked, button: String::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|(known, _)| known == name)
    }

    /// Unticks a box.
    #[must_use]
    pub fn without(mut self, name: &str) -> Self {
        self.fields.retain(|(known, _)| known != name);
        self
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

    /// Sends its `file` field as a file, between lines that hold `boundary`.
    pub async fn upload(&self, visitor: &Visitor, boundary: &str) -> Answer {
        let file = self.get("file");
        let part = format!("--{boundary}\r\nContent-Disposition: form-data; name=");
        let fields = self.fields.iter().filter(|(name, _)| name != "file");
        let fields: String =
            fields.map(|(name, value)| format!("{part}\"{name}\"\r\n\r\n{value}\r\n")).collect();
        let body = format!(
            "{part}\"file\"; filename=\"a.csv\"\r\n\r\n{file}\r\n{fields}--{boundary}--\r\n"
        );
        let browser =
            visitor.with("content-type", &format!("multipart/form-data; boundary={boundary}"));
        browser.send(&format!("POST {}", self.action), body).await
    }

    pub async fn send(&self, visitor: &Visitor) -> Answer {
        let escaped =
            |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
        let fields = self.fields.iter().map(|(name, value)| escaped(name) + "=" + &escaped(value));
        visitor.submit(&self.action, &fields.collect::<Vec<_>>().join("&")).await
    }
}
