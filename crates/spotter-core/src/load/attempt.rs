//! Reading a day's sets as an answer to what was asked, untidy as they may be.

use jiff::civil::Date;

use super::lift_log::{Effort, LEAP_TIMES, Outing};
use super::rack::SAME;
use super::setback::days_between;
use super::{Scheme, Track};
use crate::catalog::Measure;

/// Under this share of what was planned, or usual, is a light day.
const LIGHT_DAY: f64 = 0.85;
/// Over this many times as much is more likely a slip of the thumb than a leap in strength.
pub const LEAP: f64 = 1.5;
/// Light days that go on for longer than this are how the person now trains.
pub const LIGHT_SPELL_DAYS: i32 = 21;
/// Sets worth less than this share of the day's best are warm-ups, whatever they were logged as.
const WORKING_SHARE: f64 = 0.7;
/// The nearest load on plates in the other unit may be this much more, and is still the same lift.
const OTHER_PLATES: f64 = 0.04;
/// A set at this RPE left nothing to add to.
const ALL_OUT: f64 = 9.5;

#[derive(Debug, Clone, Copy)]
pub struct Asked {
    pub sets: u32,
    pub effort: Effort,
    pub amrap: bool,
    pub is_deload: bool,
    /// The effort that was aimed for.
    pub rpe: Option<f64>,
    pub track: Track,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Met,
    /// Every set was whole, but there were too few.
    CutShort,
    Failed,
    /// It was counted in another way, so it shows a load and no more.
    Unlike,
    /// Far lighter or far heavier than planned, for the first time.
    LightDay,
    Leap,
}

/// How one entry of sets went on one day.
#[derive(Debug, Clone, Copy)]
pub struct Attempt {
    pub date: Date,
    /// None for training outside the programme.
    pub asked: Option<Asked>,
    /// The load that was worked with, the worst set that counts at it, and their highest RPE.
    pub work: Effort,
    /// The best set at that load.
    pub best: Effort,
    pub verdict: Verdict,
    pub pain: u8,
    has_short_set: bool,
}

impl Attempt {
    /// Shares the outing's sets among the entries that were `asked` for. One with none is left out.
    pub fn answers(outing: &Outing, asked: &[Asked]) -> Vec<Self> {
        let mut shares = vec![Vec::new(); asked.len()];
        let mut efforts = outing.efforts.clone();
        if efforts.len() == asked.iter().map(|it| it.sets as usize).sum::<usize>() {
            // With no set added or left out, the lightest answers the lightest.
            let each = asked.iter().enumerate().flat_map(|(at, it)| vec![at; it.sets as usize]);
            let mut places: Vec<usize> = each.collect();
            places.sort_by(|&a, &b| asked[a].effort.load.total_cmp(&asked[b].effort.load));
            efforts.sort_by(|a, b| a.load.total_cmp(&b.load));
            places.into_iter().zip(efforts).for_each(|(at, effort)| shares[at].push(effort));
        } else {
            for effort in efforts {
                let distance = |&at: &usize| {
                    let gap = ((asked[at].effort.load - effort.load).abs() / SAME) as u32;
                    (gap, shares[at].len() >= asked[at].sets as usize)
                };
                let nearest = (0..asked.len()).min_by_key(distance);
                nearest.into_iter().for_each(|at| shares[at].push(effort));
            }
        }
        asked.iter().zip(shares).filter_map(|(&it, sets)| Self::answer(outing, it, &sets)).collect()
    }

    /// Sets beyond those that were asked for count neither for nor against.
    fn answer(outing: &Outing, asked: Asked, sets: &[Effort]) -> Option<Self> {
        let Asked { effort: wanted, sets: count, .. } = asked;
        let is_whole = |set: &&Effort| set.amount >= wanted.amount || set.measure != wanted.measure;
        let heaviest =
            |sets: &mut dyn Iterator<Item = &Effort>| sets.map(|it| it.load).reduce(f64::max);
        let reached = heaviest(&mut sets.iter().filter(is_whole)).or(heaviest(&mut sets.iter()))?;
        let least = reached.min(wanted.load);
        let tried = || sets.iter().filter(|set| set.load >= least - SAME);
        let mut whole: Vec<Effort> = tried().filter(is_whole).copied().collect();
        whole.sort_by(|a, b| b.load.total_cmp(&a.load));
        let as_asked = wanted.load + SAME + wanted.load.abs() * OTHER_PLATES;
        let has_short_set = sets.iter().any(|set| !is_whole(&set) && set.load <= as_asked);
        let (verdict, load) = match whole.get(count as usize - 1) {
            Some(set) => (Verdict::Met, set.load),
            None if has_short_set => (Verdict::Failed, least),
            None => (Verdict::CutShort, least),
        };
        let mut counted = if verdict == Verdict::Met { whole } else { tried().copied().collect() };
        counted.retain(|set| set.load >= load - SAME);
        counted.sort_by(|a, b| a.load.total_cmp(&b.load).then(b.amount.cmp(&a.amount)));
        counted.truncate(count as usize);
        let mut attempt = Self::at(outing, load, &counted, verdict)?;
        if attempt.work.measure != wanted.measure {
            attempt.work =
                Effort { amount: wanted.amount, measure: wanted.measure, ..attempt.work };
        }
        Some(Self { asked: Some(asked), has_short_set, ..attempt })
    }

    fn at(outing: &Outing, load: f64, sets: &[Effort], verdict: Verdict) -> Option<Self> {
        let best = Effort::best(sets.iter().map(|&set| Effort { load, ..set }))?;
        let amount = sets.iter().map(|set| set.amount).min()?;
        let rpe = sets.iter().filter_map(|set| set.rpe).reduce(f64::max);
        let (work, date, pain) = (Effort { amount, rpe, ..best }, outing.date, outing.pain);
        Some(Self { date, asked: None, work, best, verdict, pain, has_short_set: false })
    }

    /// The sets of an outing with no plan that are most like `scheme`.
    fn unplanned(outing: &Outing, scheme: &Scheme) -> Option<Self> {
        let (least, range) =
            (Effort::best(outing.efforts.clone())?.worth() * WORKING_SHARE, scheme.range);
        let at = |load: f64| -> Vec<Effort> {
            outing.efforts.iter().copied().filter(|set| (set.load - load).abs() <= SAME).collect()
        };
        let likeness = |set: &Effort| {
            let is_near = (range.low.saturating_sub(1)..=range.high + 2).contains(&set.amount);
            (at(set.load).len() >= (scheme.sets as usize).min(2), is_near)
        };
        let working = outing.efforts.iter().filter(|set| set.worth() >= least);
        let likest =
            working.max_by(|a, b| likeness(a).cmp(&likeness(b)).then(a.load.total_cmp(&b.load)))?;
        let mut sets = at(likest.load);
        sets.sort_by_key(|set| std::cmp::Reverse(set.amount));
        sets.truncate(scheme.sets as usize);
        let mut attempt = Self::at(outing, likest.load, &sets, Verdict::Met)?;
        if likest.measure != scheme.dose || scheme.dose != Measure::Reps && likest.load > 0.0 {
            (attempt.verdict, attempt.work.amount) = (Verdict::Unlike, range.low);
        } else if attempt.work.amount < range.low && attempt.best.amount >= range.low {
            (attempt.verdict, attempt.work.amount) = (Verdict::Failed, range.low);
        }
        Some(attempt)
    }

    /// What was asked for, or else what was done.
    pub fn amount(&self) -> u32 {
        self.asked.map_or(self.work.amount, |asked| asked.effort.amount)
    }

    /// Whether it was harder than meant, with nothing left.
    pub fn was_all_out(&self) -> bool {
        let was_meant = self.asked.is_some_and(|it| it.amrap || it.rpe >= Some(ALL_OUT));
        self.work.rpe >= Some(ALL_OUT) && !was_meant
    }

    /// Whether it was far from `load` for no reason that was logged.
    pub fn oddness(&self, done: f64, usual: f64) -> Option<Verdict> {
        let was_hard = self.pain > 0 || self.has_short_set || self.work.rpe >= Some(ALL_OUT - 0.5);
        if done < usual * LIGHT_DAY && !was_hard {
            Some(Verdict::LightDay)
        } else {
            let is_leap = usual > 0.0 && done > usual * LEAP && !self.work.is_confirmed;
            is_leap.then_some(Verdict::Leap)
        }
    }
}

/// The attempts that a track follows, oldest first: its own and those outside the programme, or
/// else any. `is_founded` if its first load was more than a guess.
pub fn followed(
    outings: &[Outing],
    track: Track,
    scheme: &Scheme,
    is_founded: bool,
) -> Vec<Attempt> {
    let working = || outings.iter().filter(|outing| outing.is_followed());
    let own = |outing: &Outing| match outing.attempts.is_empty() {
        true => Attempt::unplanned(outing, scheme),
        false => {
            outing.attempts.iter().find(|it| it.asked.is_some_and(|it| it.track == track)).copied()
        }
    };
    let mut attempts: Vec<Attempt> = working().filter_map(own).collect();
    if attempts.is_empty() && !is_founded {
        attempts.extend(working().filter_map(|outing| Attempt::unplanned(outing, scheme)));
    }
    without_odd_days(attempts, is_founded)
}

/// One odd day says nothing of strength. A second one like it does.
fn without_odd_days(attempts: Vec<Attempt>, is_founded: bool) -> Vec<Attempt> {
    let (mut kept, mut odd_before) = (Vec::<Attempt>::new(), None);
    for attempt in attempts {
        let odd = match (attempt.asked, kept.last()) {
            (Some(_), None) if !is_founded => None,
            // A session that is logged late was planned without the one before it.
            (Some(asked), last) => {
                attempt.oddness(attempt.work.load, asked.effort.load).filter(|&it| {
                    it != Verdict::Leap
                        || last.is_none_or(|last| attempt.work.load > last.work.load * LEAP)
                })
            }
            (None, Some(last)) if days_between(last.date, attempt.date) <= LIGHT_SPELL_DAYS => {
                attempt.oddness(attempt.best.worth(), last.best.worth())
            }
            (None, _) => None,
        };
        // An extra digit is not believed for being typed twice.
        let is_absurd =
            attempt.asked.is_some_and(|it| attempt.work.load > it.effort.load * LEAP_TIMES);
        let is_repeated = std::mem::replace(&mut odd_before, odd) == odd && !is_absurd;
        match (odd, attempt.asked) {
            (Some(verdict), Some(asked)) if !is_repeated => {
                kept.push(Attempt { work: asked.effort, best: asked.effort, verdict, ..attempt });
            }
            (Some(Verdict::LightDay), None) => {}
            (Some(_), None) if !is_repeated && kept.len() > 2 => {}
            _ => kept.push(attempt),
        }
    }
    kept
}
