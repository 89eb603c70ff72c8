//! What tells whether a live screen of a class is out of date.

use spotter_core::ids::UserId;
use spotter_core::session::{SessionId, Share};

use crate::stored::Document;
use crate::stored::share::StoredShare;
use crate::{Reader, Result};

/// What is stored of one person in a class.
pub struct OwnState {
    pub athlete: UserId,
    /// Differs whenever their record, their training, their check-in, their link or the catalogue does.
    pub versions: String,
    pub share: Option<Share>,
}

impl Reader {
    /// A number that rises with the logs and plans of anyone in the class.
    pub async fn class_training_version(&mut self, class: &SessionId) -> Result<i64> {
        let sql = "SELECT CAST(COALESCE(SUM(a.training_version), 0) AS BIGINT)
                   FROM class_places p CROSS JOIN athletes a
                   WHERE p.business_id = $1 AND p.class_id = $2
                   AND a.business_id = $1 AND a.id = p.athlete_id";
        self.query(sql).bind(class.as_str()).scalar().await
    }

    /// That of everyone in the class, or of `only` one athlete.
    pub async fn own_states(
        &mut self,
        class: &SessionId,
        only: Option<&UserId>,
    ) -> Result<Vec<OwnState>> {
        let sql = "SELECT a.id,
                     a.version || ' ' || a.training_version || ' ' || b.catalog_version || ' '
                       || COALESCE(p.link_hash, '') || COALESCE(p.check_in_json, ''),
                     (SELECT share_json FROM class_shares
                      WHERE business_id = $1 AND class_id = $2 AND athlete_id = a.id AND plan =
                        (SELECT MAX(plan) FROM class_shares WHERE business_id = $1 AND class_id = $2))
                   FROM businesses b CROSS JOIN class_places p CROSS JOIN athletes a
                   WHERE b.id = $1 AND p.business_id = $1 AND p.class_id = $2
                   AND ($3 = '' OR p.athlete_id = $3) AND a.business_id = $1 AND a.id = p.athlete_id";
        let query = self.query(sql).bind(class.as_str()).bind(only.map_or("", UserId::as_str));
        let state = |(athlete, versions, share): (String, String, Option<String>)| {
            let (athlete, share) = (UserId::new(athlete), share.as_deref().map(StoredShare::read));
            let share = share.transpose()?.map(|share| share.of(athlete.clone()));
            Ok(OwnState { athlete, versions, share })
        };
        query.all().await?.into_iter().map(state).collect()
    }
}
