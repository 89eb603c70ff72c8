//! Charts over time, as SVG. Places are percentages, so text keeps its size at any width.

use jiff::civil::Date;
use maud::{Markup, html};

/// More points than this are drawn as a bare line.
const MOST_DOTS: usize = 40;

pub struct Chart<'a> {
    pub title: &'a str,
    /// Oldest first.
    pub points: Vec<(Date, f64)>,
    pub axis: Axis,
    pub hue: usize,
    /// How to write a day, as `strftime` takes it.
    pub dates: &'a str,
}

/// The lowest and highest value that a chart has room for.
#[derive(Clone, Copy)]
pub struct Axis(pub f64, pub f64);

impl Axis {
    /// Round ends that hold all of `values`, with a round number half-way.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let (least, most) = values
            .into_iter()
            .fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
        let steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10_f64.powi(power)));
        let mut axes = steps.flat_map(|step| {
            let low = (least / step).floor() * step;
            [Self(low, low + 2.0 * step), Self(low, low + 4.0 * step)]
        });
        axes.find(|axis| axis.1 >= most && least <= most).unwrap_or(Self(0.0, 2.0))
    }

    fn y(self, value: f64) -> f64 {
        100.0 * (self.1 - value) / (self.1 - self.0)
    }
}

impl Chart<'_> {
    pub fn line(&self) -> Markup {
        let places: Vec<_> = self.xs().zip(self.points.iter().map(|p| self.axis.y(p.1))).collect();
        let mut line: Vec<_> = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        line.dedup();
        let dotted =
            places.len().saturating_sub(if places.len() > MOST_DOTS { 1 } else { MOST_DOTS });
        self.frame(html! {
            svg viewBox="0 0 100 100" preserveAspectRatio="none" {
                polyline points=(line.join(" ")) {}
            }
            @for (&(x, y), point) in places.iter().zip(&self.points).skip(dotted) {
                circle cx=(percent(x)) cy=(percent(y)) r="3.5" { title { (self.reading(point)) } }
            }
        })
    }

    /// The points are evenly spaced.
    pub fn bars(&self) -> Markup {
        let slot = 100.0 / self.points.len() as f64;
        self.frame(html! {
            @for (at, point) in self.points.iter().enumerate().filter(|(_, point)| point.1 > 0.0) {
                @let y = self.axis.y(point.1);
                rect x=(percent(slot * (at as f64 + 0.15))) width=(percent(slot * 0.7))
                    y=(percent(y)) height=(percent(100.0 - y)) rx="2" { title { (self.reading(point)) } }
            }
        })
    }

    fn frame(&self, marks: Markup) -> Markup {
        let (Some(first), Some(last)) = (self.points.first(), self.points.last()) else {
            return html! {};
        };
        let Axis(low, high) = self.axis;
        let label = format!("{}. {} → {}", self.title, self.reading(first), self.reading(last));
        html! {
            svg.chart data-hue=(self.hue) role="img" aria-label=(label) {
                @for value in [low, low.midpoint(high), high].into_iter().filter(|it| it.fract() == 0.0) {
                    @let y = percent(self.axis.y(value));
                    line x2="100%" y1=(y) y2=(y) {}
                    text x="-8" y=(y) dy="4" text-anchor="end" { (value) }
                }
                text y="100%" dy="20" { (first.0.strftime(self.dates)) }
                text x="100%" y="100%" dy="20" text-anchor="end" { (last.0.strftime(self.dates)) }
                (marks)
            }
        }
    }

    /// By date, or evenly if all fall on one day.
    fn xs(&self) -> impl Iterator<Item = f64> {
        let days = |at: usize| f64::from((self.points[at].0 - self.points[0].0).get_days());
        (0..self.points.len()).map(move |at| match self.points.len() - 1 {
            0 => 50.0,
            last if days(last) == 0.0 => 100.0 * at as f64 / last as f64,
            last => 100.0 * days(at) / days(last),
        })
    }

    fn reading(&self, (day, value): &(Date, f64)) -> String {
        format!("{}: {value}", day.strftime(self.dates))
    }
}

fn percent(share: f64) -> String {
    format!("{share:.1}%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_holds_its_values_between_round_ends() {
        let ends = |values: &[f64]| {
            let Axis(low, high) = Axis::around(values.iter().copied());
            (low, high)
        };
        assert_eq!(ends(&[70.0, 87.5]), (70.0, 90.0));
        assert_eq!(ends(&[0.0, 11.0]), (0.0, 20.0));
        assert_eq!(ends(&[60.0]), (60.0, 62.0));
        assert_eq!(ends(&[]), (0.0, 2.0));
    }
}
