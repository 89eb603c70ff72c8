//! Reads figure files. `docs/drawing.md` describes the format.

use super::Muscle;
use super::model::{
    Aim, Arrow, Contact, Direction, Facts, Fault, Part, Place, Pose, Prop, Sketch, Spot, TRUNK,
};
use super::props::{KINDS, MANNERS};
use super::space::{V, View, v};
use crate::vocab::Vocabulary;

type Read<T> = Result<T, String>;

struct Entry<'a> {
    file: &'a str,
    line: usize,
    id: &'a str,
    parent: Option<&'a str>,
    lines: Vec<(usize, &'a str)>,
}

/// Every sound entry of some files, each given as its name and text, and the faults of the rest.
pub fn parse(
    files: &[(&str, &str)],
    facts: &dyn Fn(&str) -> Option<Facts>,
) -> (Vec<Sketch>, Vec<Fault>) {
    let (mut entries, mut sketches, mut faults) = (Vec::<Entry>::new(), Vec::new(), Vec::new());
    let mut fail = |file: &str, line, cause| faults.push(Fault { file: file.into(), line, cause });
    for &(file, text) in files {
        for (line, text) in (1..).zip(text.lines()) {
            let words: Vec<&str> = text.split_whitespace().collect();
            let entry = |id, parent| Entry { file, line, id, parent, lines: Vec::new() };
            match (&words[..], entries.last_mut()) {
                ([], _) => {}
                ([first, ..], _) if first.starts_with('#') => {}
                (_, Some(last)) if text.starts_with(' ') && last.file == file => {
                    last.lines.push((line, text.trim()));
                }
                (&[id], _) => entries.push(entry(id, None)),
                (&[id, "like", parent], _) => entries.push(entry(id, Some(parent))),
                _ => fail(file, line, "expected `ID` or `ID like PARENT`".into()),
            }
        }
    }
    for (at, entry) in entries.iter().enumerate() {
        let repeated = entries[..at].iter().any(|earlier| earlier.id == entry.id);
        let sketch = match facts(entry.id) {
            None => Err((entry.line, "the catalogue has no such exercise".into())),
            Some(_) if repeated => Err((entry.line, "it already has a figure".into())),
            Some(_) => read(entry, &entries, facts),
        };
        match sketch {
            Ok(sketch) => sketches.push(sketch),
            Err((line, cause)) => fail(entry.file, line, format!("{}: {cause}", entry.id)),
        }
    }
    (sketches, faults)
}

/// The entry and its ancestors, oldest first.
fn lineage<'a>(entry: &'a Entry, all: &'a [Entry]) -> Read<Vec<&'a Entry<'a>>> {
    let mut chain = vec![entry];
    while let Some(id) = chain[0].parent {
        if chain.iter().any(|child| child.id == id) {
            return Err("it descends from itself".into());
        }
        chain.insert(0, all.iter().find(|e| e.id == id).ok_or(format!("`{id}` has no figure"))?);
    }
    Ok(chain)
}

fn read(
    entry: &Entry,
    all: &[Entry],
    facts: &dyn Fn(&str) -> Option<Facts>,
) -> Result<Sketch, (usize, String)> {
    let (id, file) = (entry.id.into(), entry.file.into());
    let mut sketch = Sketch { id, file, line: entry.line, ..Sketch::default() };
    // A pose's clauses, each with its line. A variant's come after its parent's, and so win.
    let mut poses: Vec<Vec<(usize, &str)>> = Vec::new();
    for each in lineage(entry, all).map_err(|cause| (entry.line, cause))? {
        let known = facts(each.id).unwrap_or_default();
        sketch.muscle = known.muscle;
        let mut steps = Vec::new();
        for &(line, text) in &each.lines {
            let line = if each.id == entry.id { line } else { entry.line };
            let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
            match word {
                "step" if known.instructions.is_some() => {
                    return Err((line, "its steps come from instructions.json".into()));
                }
                "step" => steps.push(rest.trim().to_owned()),
                "1" | "2" | "3" | "4" => {
                    let at = usize::from(word.as_bytes()[0] - b'1');
                    poses.resize(poses.len().max(at + 1), Vec::new());
                    poses[at].push((line, rest));
                }
                "all" => poses.iter_mut().for_each(|pose| pose.push((line, rest))),
                "poses" => poses.truncate(number(rest).map_err(|cause| (line, cause))? as usize),
                _ => setting(&mut sketch, word, rest.trim()).map_err(|cause| (line, cause))?,
            }
        }
        if let Some(text) = known.instructions {
            steps = text.split_inclusive(". ").map(|step| step.trim().to_owned()).collect();
        }
        if !steps.is_empty() {
            sketch.steps = steps;
        }
    }
    let mut pose = Pose { line: entry.line, ..Pose::default() };
    for lines in poses {
        pose.air = false;
        for (line, text) in lines {
            pose.line = line;
            text.split(';').try_for_each(|each| clause(&mut pose, each)).map_err(|e| (line, e))?;
        }
        let Some(first) = pose.on.first().map(|contact| contact.part) else {
            return Err((pose.line, "say what it rests on, such as `on feet`".into()));
        };
        if pose.reaches_with(first) {
            let cause = "the first contact places the body, so its limb needs angles";
            return Err((pose.line, cause.into()));
        }
        sketch.poses.push(pose.clone());
    }
    if sketch.poses.is_empty() {
        return Err((entry.line, "it has no pose".into()));
    }
    Ok(sketch)
}

fn setting(sketch: &mut Sketch, word: &str, rest: &str) -> Read<()> {
    let words: Vec<&str> = rest.split_whitespace().collect();
    let view = |round, above| View { round, above };
    match (word, &words[..]) {
        ("mistake", _) => sketch.mistake = rest.into(),
        ("view", ["side"]) => sketch.view = view(0.0, 0.0),
        ("view", ["front"]) => sketch.view = view(90.0, 0.0),
        ("view", ["back"]) => sketch.view = view(-90.0, 0.0),
        ("view", ["top"]) => sketch.view = view(0.0, 90.0),
        ("view", ["angle"]) => sketch.view = view(40.0, 15.0),
        ("view", [round, above]) => sketch.view = view(number(round)?, number(above)?),
        ("loop", []) => sketch.loops = true,
        ("works", ["right"]) => sketch.works = Some(0),
        ("works", ["left"]) => sketch.works = Some(1),
        ("works", ["both"]) => sketch.works = None,
        ("muscle", [name]) => {
            sketch.muscle = Some(Muscle::parse(name).map_err(|_| format!("no muscle `{name}`"))?);
        }
        ("arrow", ["none"]) => sketch.arrow = Arrow::None,
        ("arrow", [name]) => sketch.arrow = Arrow::Follows(part(name)?),
        ("arrow", [name, way]) => sketch.arrow = Arrow::Points(part(name)?, point(way)?),
        ("props", ["none"]) => sketch.props.clear(),
        ("props", _) => sketch.props = rest.split(';').map(prop).collect::<Read<_>>()?,
        ("add", _) => sketch.props.extend(rest.split(';').map(prop).collect::<Read<Vec<_>>>()?),
        _ => return Err(format!("cannot read `{word} {rest}`")),
    }
    Ok(())
}

fn clause(pose: &mut Pose, text: &str) -> Read<()> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let Some((&word, rest)) = words.split_first() else { return Ok(()) };
    let unreadable = || format!("cannot read `{}`", text.trim());
    match (word, rest, TRUNK.iter().position(|(name, ..)| *name == word)) {
        (_, [value], Some(at)) => pose.trunk[at] = number(value)?,
        ("on", ..) => pose.on = rest.iter().map(|each| contact(each)).collect::<Read<_>>()?,
        ("air", [], _) => pose.air = true,
        _ => {
            let (name, side) = sided(word);
            let which = match name {
                "arm" | "elbow" | "hand" => 0,
                "leg" | "knee" | "foot" => 1,
                _ => return Err(unreadable()),
            };
            for at in (0..2).filter(|&at| side.is_none_or(|side| side == at)) {
                let limb = &mut pose.limbs[which][at];
                match (name, rest) {
                    ("elbow" | "knee", ["auto"]) => limb.bend = None,
                    ("elbow" | "knee", [way]) => limb.bend = Some(direction(way)?),
                    ("hand" | "foot", ["auto"]) => limb.tip = None,
                    ("hand" | "foot", [way]) => limb.tip = Some(direction(way)?),
                    ("arm" | "leg", ["stay"]) => limb.aim = Aim::Stay,
                    ("arm" | "leg", ["to", target]) => limb.aim = Aim::To(place(target)?),
                    ("arm", ["hold", offset]) => limb.aim = Aim::Hold(point(offset)?),
                    ("arm" | "leg", [upper, lower @ ..]) if lower.len() < 2 => {
                        let lower = lower.first().unwrap_or(upper);
                        limb.aim = Aim::Angles(direction(upper)?, direction(lower)?);
                    }
                    _ => return Err(unreadable()),
                }
            }
        }
    }
    Ok(())
}

fn prop(text: &str) -> Read<Prop> {
    let mut words = text.split_whitespace();
    let name = words.next().unwrap_or_default();
    let &(kind, needs) =
        KINDS.iter().find(|(kind, _)| *kind == name).ok_or(format!("no prop `{name}`"))?;
    let mut prop = Prop { kind, places: Vec::new(), size: None, manner: None };
    for word in words {
        match (number(word), MANNERS.iter().find(|&&manner| manner == (kind, word))) {
            (Ok(size), _) => prop.size = Some(size),
            (_, Some((_, manner))) => prop.manner = Some(manner),
            _ => prop.places.push(place(word)?),
        }
    }
    if prop.places.len() != needs {
        return Err(format!("`{kind}` takes {needs} place(s)"));
    }
    Ok(prop)
}

/// A word's singular, and the side that it names.
fn sided(word: &str) -> (&str, Option<usize>) {
    match word.split_once('.') {
        Some((name, "r")) => (name, Some(0)),
        Some((name, "l")) => (name, Some(1)),
        _ if word == "feet" => ("foot", None),
        _ => (word.strip_suffix('s').unwrap_or(word), None),
    }
}

fn part(word: &str) -> Read<Part> {
    let (name, side) = sided(word);
    let spot = match name {
        "head" => Spot::Head,
        "trap" => Spot::Traps,
        "chest" => Spot::Chest,
        "back" => Spot::Back,
        "belly" => Spot::Belly,
        "hip" => Spot::Hips,
        "shoulder" => Spot::Shoulder,
        "elbow" => Spot::Elbow,
        "hand" => Spot::Hand,
        "grip" => Spot::Grip,
        "knee" => Spot::Knee,
        "ankle" => Spot::Ankle,
        "heel" => Spot::Heel,
        "foot" => Spot::Foot,
        "toe" => Spot::Toe,
        _ => return Err(format!("no part of the body is called `{word}`")),
    };
    Ok(Part { spot, side })
}

fn contact(word: &str) -> Read<Contact> {
    let (name, at) = word.split_once('@').unwrap_or((word, "0"));
    let at = at.split(',').map(number).collect::<Read<Vec<f64>>>()?;
    let part = part(name)?;
    match at[..] {
        [height] => Ok(Contact { part, height, x: None, z: None }),
        [x, height] => Ok(Contact { part, height, x: Some(x), z: None }),
        [x, height, z] => Ok(Contact { part, height, x: Some(x), z: Some(z) }),
        _ => Err(format!("cannot read `{word}`")),
    }
}

fn place(word: &str) -> Read<Place> {
    if !word.starts_with(char::is_alphabetic) {
        return Ok(Place { offset: point(word)?, ..Place::default() });
    }
    let (name, offset) = word.split_once(':').unwrap_or((word, "0,0"));
    let (name, pose) = match name.strip_suffix(')').and_then(|name| name.split_once('(')) {
        Some((name, pose)) => (name, Some((number(pose)? as usize).saturating_sub(1))),
        None => (name, None),
    };
    Ok(Place { part: Some(part(name)?), offset: point(offset)?, pose })
}

fn point(word: &str) -> Read<V> {
    match word.split(',').map(number).collect::<Read<Vec<f64>>>()?[..] {
        [x, y] => Ok(v(x, y, 0.0)),
        [x, y, z] => Ok(v(x, y, z)),
        _ => Err(format!("`{word}` is not X,Y or X,Y,Z")),
    }
}

fn direction(word: &str) -> Read<Direction> {
    let (swing, out) = word.split_once('/').unwrap_or((word, "0"));
    Ok(Direction { swing: number(swing)?, out: number(out)? })
}

fn number(word: &str) -> Read<f64> {
    let value = word.trim().parse().ok().filter(|value: &f64| value.abs() <= 1000.0);
    value.ok_or_else(|| format!("`{word}` is not a number from -1000 to 1000"))
}
