//! Stopping work that nobody waits for any more.

use spotter_core::code::Code;
use spotter_core::group::{Class, Meter};
use spotter_store::Cancellation;

use crate::{Context, Error, ErrorKind, Result};

/// A caller's wish for a result. If it is dropped before [`Interest::end`], any planning stops, and
/// the work stores nothing unless it has begun to.
#[must_use]
pub struct Interest(Option<(Cancellation, Meter)>);

impl Interest {
    /// In whatever is done with `context` from now on.
    pub fn in_work_of(context: &mut Context) -> Self {
        context.meter = Meter::default();
        Self(Some((context.cancellation.get_or_insert_default().clone(), context.meter.clone())))
    }

    /// The work is over.
    pub fn end(mut self) {
        self.0 = None;
    }
}

impl Drop for Interest {
    fn drop(&mut self) {
        if let Some((cancellation, meter)) = &self.0 {
            cancellation.cancel();
            meter.abandon();
        }
    }
}

/// Fails if the planner may have given up on `class`, so that its draft goes no further.
pub(crate) fn check_not_stopped(class: &Class) -> Result<()> {
    if class.meter.has_stopped() { Err(stopped(&class.meter)) } else { Ok(()) }
}

/// Why `meter` has stopped.
pub(crate) fn stopped(meter: &Meter) -> Error {
    if meter.is_abandoned() {
        return Error::new(ErrorKind::Conflict, Code::Conflict, "the request was cancelled");
    }
    let message = "there was too much to plan at one go; plan again to go on from here";
    Error::new(ErrorKind::BadInput, Code::OverLimit, message)
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};
    use spotter_core::group::Request;

    use super::*;
    use crate::group::PlanGroup;

    #[tokio::test]
    async fn a_plan_that_nobody_waits_for_is_given_up() {
        let client = json!({"name": "Zoe", "strength_capacity": "low", "skill_capacity": "low"});
        let request: Request = from_value(json!({"clients": [client]})).unwrap();
        let plan = PlanGroup { request, model: None };
        let [mut wanted, mut abandoned] = [(); 2].map(|()| Context::local(None));
        Interest::in_work_of(&mut wanted).end();
        drop(Interest::in_work_of(&mut abandoned));
        wanted.run(plan.clone()).await.unwrap();
        assert_eq!(abandoned.run(plan).await.unwrap_err().message, "the request was cancelled");
        assert!(abandoned.meter.steps() < wanted.meter.steps());
    }
}
