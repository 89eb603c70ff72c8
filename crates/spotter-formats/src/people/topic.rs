//! What a column that says nothing of who somebody is could be about, by its heading.

use spotter_core::catalog::Joint;
use spotter_core::vocab::Vocabulary;

use super::{Role, has_any, words};
use crate::among;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// Injuries, conditions or anything else that could be a limit.
    Health,
    /// Free text, which may tell of health too.
    Remarks,
    /// Contact details, bookings, payments and the like.
    Office,
    Unknown,
}

/// Plain enough to count in any cell, and not only in a heading.
const AILMENTS: &str = "injur* pregnan* postnatal postpartum surgery asthma* diabet* arthrit* \
    osteopor* hernia* sprain* fractur* epilep* pain pains painful sore knee knees shoulder \
    shoulders acl menisc* sciatic* tendin* tendon* ligament* scolios* concuss* pacemaker \
    hypertens* verletz* schwanger* schmerz* lesion* embaraz* blessure* douleur* enceinte \
    grossesse infortun* gravid* lesao lesoes 受伤 受傷 伤病 傷患 怀孕 懷孕 痛";
/// The same, in two words that each say nothing alone.
const PAIRS: &str = "bad_back bad_hip bad_hips bad_neck bad_ankle bad_wrist bad_elbow back_problem \
    back_problems back_issue back_issues slipped_disc hip_replacement tennis_elbow rotator_cuff \
    heart_condition heart_disease heart_attack heart_problem heart_problems heart_failure \
    blood_pressure";
const HEALTH: &str = "medic* health* condition conditions limit limits limitation* restrict* \
    contraindic* avoid* joint joints demand demands precaution* diagnos* disab* illness* disease* \
    ailment* allerg* ache aches niggle* physio* rehab* parq modification* heart cardiac blood \
    gesundheit* krank* erkrank* vorerkrank* medizin* beschwerde* einschrank* salud \
    enfermedad* dolencia* patolog* patholog* sante maladie* antecedent* salute malatti* saude \
    doenca* restric* 健康 病 伤 傷 医疗 醫療 禁忌";
/// A heading or a word that is one slip from these is taken for a mistyped one.
const LIMITS: &str = "joints injury injuries demands avoid avoidjoints avoiddemands \
    avoidexercises sorejoints limits medical health conditions";
/// These only sound like health. They are written without spaces.
const OFFICE_AFTER_ALL: &str = "termsandconditions termsconditions creditlimit classlimit \
    visitlimit bookinglimit usagelimit attendancelimit healthinsur healthfund medicalinsur ondemand";
const REMARKS: &str = "note notes comment* remark* alert alerts warning* memo info information \
    details anything issue issues problem* concern* needs bemerkung* notiz* anmerkung* \
    kommentar* hinweis* nota notas observa* comentario* remarque* annotazion* osservazion* \
    备注 備註 注意";
/// A heading that has only these words, in any number, is the booking system's own business.
const OFFICE: &str = "a accepted access account acquisition active added address age agreed \
    agreement amount and at attendance attended auto autopay balance bank barcode begin belt \
    billed billing birth booked booking by cancellation cancelled canceled card category cell \
    channel check checked checkin city class client club coach code company completed consent \
    contact contract count country county created creation credit currency customer date day \
    days default dependent description discount due duration e email emergency end event \
    expiration expire expiry facility family fee first for frequency from group guardian home \
    iban id in instructor invoice is join joined key language last late lead liability line \
    location login mail manager marketing member membership method mobile modified month name \
    newsletter next nickname no number of offering on opt option other out package paid parent \
    pass payment phone photo pin plan post postal postcode preference preferred prefix price \
    pricing primary processor product program programme province purchase purchased rank rate \
    referral referred region registered registration relation relationship release remaining \
    renewal reservation revenue room sale salutation schedule series service session show sign \
    signed signup since site sms source spot staff start state status street studio subscribed \
    subscription suburb suffix tag teacher term text time timestamp timezone title to total town \
    trainer type unpaid updated used user venue visit waiver web work zip zone \
    anrede strasse hausnummer adresse plz postleitzahl ort wohnort stadt land kurs datum uhrzeit \
    mitgliedschaft vertrag tarif direccion ciudad codigo pais provincia clase fecha hora tarifa \
    de ville pays cours heure abonnement indirizzo citta cap paese corso data ora abbonamento \
    endereco morada cidade cep aula plano 地址 课程 課程 日期 时间 時間 教练 教練 会籍 會籍";

impl Topic {
    pub fn of(heading: &str) -> Self {
        let words = words(heading);
        let whole = words.concat();
        if OFFICE_AFTER_ALL.split(' ').any(|phrase| whole.contains(phrase)) {
            return Self::Office;
        }
        let is_mistyped = is_near_a_limit(&whole)
            || words.iter().any(|word| !is_office_word(word) && is_near_a_limit(word));
        let is_health = has_any(&words, HEALTH)
            || has_any(&words, AILMENTS)
            || whole.starts_with("parq")
            || words.iter().any(|word| word.len() > 2 && Joint::parse(word).is_ok());
        if is_health || is_mistyped {
            Self::Health
        } else if has_any(&words, REMARKS) || heading.ends_with(['?', '？']) && words.len() > 3 {
            Self::Remarks
        } else if Role::of(heading).is_some() || words.iter().all(|word| is_office_word(word)) {
            Self::Office
        } else {
            Self::Unknown
        }
    }
}

/// For a cell of a column that is otherwise left out, such as a tag or a status.
pub fn mentions_health(cell: &str) -> bool {
    let is_address = |part: &str| part.find('@').is_some_and(|at| part[at..].contains('.'));
    let parts = cell.split_whitespace().filter(|it| it.contains(char::is_alphabetic));
    let words: Vec<String> = parts.filter(|it| !is_address(it)).flat_map(words).collect();
    !words.is_empty()
        && (has_any(&words, AILMENTS) || words.windows(2).any(|pair| among(PAIRS, &pair.join("_"))))
}

fn is_office_word(word: &str) -> bool {
    let word = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    word.is_empty() || forms.into_iter().flatten().any(|form| among(OFFICE, form))
}

fn is_near_a_limit(word: &str) -> bool {
    const LONG: usize = 8;
    LIMITS.split(' ').any(|limit| {
        let slips = if limit.len() < LONG { 1 } else { 2 };
        // Points and inquiries are no slips of the keys.
        word.get(..1) == limit.get(..1)
            && !word.starts_with("inq")
            && word.len().abs_diff(limit.len()) <= slips
            && strsim::osa_distance(word, limit) <= slips
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_shows_what_its_column_is_about() {
        for (topic, headings) in [
            (
                Topic::Health,
                "Injury notes|Avod joints|Jionts|Joins|Knee injry|Medical Conditions|PAR-Q|Back|\
                 Verletzungen|Problèmes de santé|Lesiones|傷患|Pregnant?|Restrictions",
            ),
            (Topic::Remarks, "Remarks|Red Alert|Bemerkungen|備註|What should your coach know?"),
            (
                Topic::Office,
                "Join Date|Joined|Emergency Contact Name|Address Line 1|Terms and Conditions|\
                 Event Starts At|Customer Membership ID|Classes Attended|Credit Limit|E-Mail|#",
            ),
            (Topic::Unknown, "Shoe size|Points|Strenght"),
        ] {
            for heading in headings.split('|') {
                assert_eq!(Topic::of(heading), topic, "{heading}");
            }
        }
    }
}
